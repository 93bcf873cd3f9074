// The lab's editor and view.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {test} = require('node:test');
const {root} = require('./harness');
const {codeOf, openLab} = require('./lab_page');

test('editing', async (t) => {
    const lab = await openLab(t);
    const {page} = lab;
    const beforeCaret = () => page.locator('#source').evaluate((area) => area.value.slice(0, area.selectionStart));

    await t.test('what is typed plays, and its keys do not reach the view', async () => {
        await lab.type('ring 7 orb at 0, 0 radius 100 speed 0 set tint = "#00FF00", scale = 3 # sh. [x]');
        // The lab takes the text after 300 ms without a key, and may have taken a part of it before.
        await page.evaluate(() => new Promise((done) => { setTimeout(done, 300); }));
        await lab.game.frames(2);
        await lab.shows('bullets', '7');
        await lab.shows('summary', 'No errors.');
        assert.deepEqual([await lab.read('pause'), await page.inputValue('#seed'), await page.isChecked('#hitboxes')],
                         ['Pause', '1', false]);
        await lab.game.until(() => location.hash.startsWith('#code='));
        await lab.game.frames(3);
        const {width, height, at} = await lab.game.picture();
        const [red, green] = at(Math.round(width / 2), Math.round(height * (320 + 100 + 15) / 640));
        assert.ok(green > 200 && red < green - 40, `the rim of the lowest bullet is ${red}, ${green}`);
    });

    await t.test('an error is marked at its character, and the last good version plays on', async () => {
        await page.keyboard.type('\nlet name = "弾😀" +* 2');
        await lab.shows('problems', /^Line 2, column 18: .*\*/);
        assert.match(await lab.read('summary'), /last good version plays on/);
        assert.equal(await lab.read('bullets'), '7');
        assert.equal(await page.textContent('#colours .error mark'), '*');
        assert.equal(await page.textContent('#numbers .error'), '2');
        await page.click('#problems button');
        assert.match(await beforeCaret(), /"弾😀" \+$/u);
        await page.keyboard.press('Delete');
        await lab.shows('summary', 'No errors.');
        assert.equal(await page.locator('mark').count(), 0);
    });

    await t.test('a fault far down and far right is scrolled to', async () => {
        const lines = `${'# 弾幕\n'.repeat(200)}var zero = 0\nlet word = "${'😀'.repeat(60)}"; `;
        await lab.open(`${lines}fire speed 1 / zero`);
        await lab.shows('problems', /^Line 202, column \d+: the result is not a number$/);
        await page.locator('#source').press('F8');
        assert.ok((await beforeCaret()).startsWith(lines));
        await lab.game.frames(2);
        const [mark, sheet] = [await page.locator('.fault mark').boundingBox(), await page.locator('#sheet').boundingBox()];
        assert.ok(mark.x > sheet.x && mark.x < sheet.x + sheet.width && mark.y > sheet.y && mark.y < sheet.y + sheet.height);
    });

    await t.test('blocks are indented, that can be undone, and the keyboard can leave', async () => {
        const [block, indented] = ['loop {\n    wait 1\n}', '    loop {\n        wait 1\n    }'];
        await lab.type('loop {\nwait 1\n}');
        for (const [key, text] of [['Control+a', block], ['Tab', indented], ['Shift+Tab', block], ['Control+z', indented]]) {
            await page.keyboard.press(key);
            assert.equal(await lab.text(), text);
        }
        await lab.shows('summary', 'No errors.');
        const stops = [];
        for (const key of ['Escape', 'Shift+Tab', 'Tab', 'Tab', 'Tab', 'Tab']) {
            await page.keyboard.press(key);
            stops.push(await page.evaluate(() => document.activeElement.id || document.activeElement.localName));
        }
        assert.deepEqual(stops, ['source', 'copy', 'source', 'summary', 'field', 'pause']);
    });

    await t.test('the list has every recipe of the cookbook, and each plays', async () => {
        const manual = fs.readFileSync(path.join(root, 'docs/cookbook.md'), 'utf8');
        const recipes = [...manual.matchAll(/\n## (.*)[^]*?```pattern\n([^]*?)```/g)];
        assert.ok(recipes.length > 10);
        assert.deepEqual(await page.locator('[label=Recipes] option').allTextContents(), recipes.map((recipe) => recipe[1]));
        for (const [, label, text] of recipes) {
            await page.selectOption('#recipes', {label});
            assert.equal(await lab.text(), text);
            await lab.game.frames(2);
            await lab.shows(text.includes('beam') ? 'lasers' : 'bullets', /^[1-9]/);
            assert.equal(await lab.read('summary'), 'No errors.', label);
        }
    });
});

test('the controls of the view, in a narrow window', async (t) => {
    const lab = await openLab(t, codeOf('ring 10 + 20 * rank speed 0\nif target_x > 100 { ring 100 speed 0 }'),
                              {viewport: {width: 340, height: 640}});
    const {page} = lab;
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    const [field, editor] = [await page.locator('#field').boundingBox(), await page.locator('#editor').boundingBox()];
    assert.ok(field.y + field.height <= editor.y && editor.y + editor.height <= 640, 'both are in sight');

    await page.locator('#field').focus();
    for (const [keys, id, text] of [
        [['Space', 'Home'], 'tick', '0'], [['.', '.', '.', ','], 'tick', '2'], [['ArrowRight'], 'tick', '302'],
        [[']'], 'bullets', '22'], [[], 'tick', '302'], [['End'], 'tick', '1800'], [['ArrowLeft'], 'tick', '1500'],
        [['Shift+ArrowLeft', 'Space'], 'ship', /^-2[01], -2[34]\d$/]]) {
        for (const key of keys) await page.keyboard.press(key);
        await lab.shows(id, text);
    }

    await page.mouse.click(field.x + 0.9 * field.width, field.y + field.height / 2);
    await page.click('#restart');
    await lab.shows('bullets', '122');
    await page.click('#step-on');
    await page.locator('#timeline').fill('50');
    await lab.shows('tick', '50');
    await page.click('#step-back');
    await lab.type('ring 5 speed 0');
    await lab.shows('bullets', '5');
    await lab.shows('tick', '49');
    assert.equal(await lab.read('pause'), 'Play');
});
