// The lab's addresses and drafts, and what a link can and cannot do to the page.
'use strict';

const assert = require('node:assert/strict');
const {test} = require('node:test');
const {codeOf, openLab} = require('./lab_page');

const mine = 'ring 9 speed 0 # 弾幕 😀 é & % + #';
const busy = 'speed 0 with { loop { var n = 0; repeat 4000 { n += 1 }; wait 1 } }';

test('a link has the text, the rank and the seed, and nothing loses an edit', async (t) => {
    const lab = await openLab(t, '#recipe=ring');
    const {page} = lab;
    const recipe = await lab.text();
    assert.match(recipe, /ring 36 orb/);
    await page.locator('#rank').fill('0.8');
    await page.locator('#seed').fill('7');
    await lab.game.until(() => location.hash === '#recipe=ring&rank=0.8&seed=7');
    await lab.type(mine);
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.click('#copy');
    await lab.shows('copy', 'Copied');
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await lab.game.until((href) => location.href === href, link);

    await page.selectOption('#recipes', 'spiral');
    await lab.game.until(() => location.hash.startsWith('#recipe=spiral'));
    await lab.shows('notice-text', /edits are kept/);
    await page.goBack();
    await lab.holds(mine);
    await page.goBack();
    await lab.holds(recipe);

    // This link is followed before the address has caught up with the typing.
    await lab.type('fire');
    await lab.go(codeOf('ring 3'));
    await lab.holds('ring 3');
    await page.click('#restore');
    await lab.holds('fire');

    await page.goto(link.split('#')[0]);
    await page.selectOption('#recipes', await page.locator('[label=Drafts] option').last().getAttribute('value'));
    await lab.holds(mine);
    await page.close();

    const friend = await openLab(t, new URL(link).hash, {init: () => {
        Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('blocked', 'SecurityError'); }});
        Object.defineProperty(navigator, 'clipboard', {value: undefined});
    }});
    assert.deepEqual([await friend.text(), await friend.page.inputValue('#rank'), await friend.page.inputValue('#seed')],
                     [mine, '0.8', '7']);
    await friend.shows('bullets', '9');

    // That browser has neither a clipboard nor storage.
    await friend.page.click('#copy');
    await friend.shows('notice-text', /Here is the link/);
    assert.equal(await friend.page.inputValue('#link'), link);
    await friend.type('ring 4');
    await friend.page.selectOption('#recipes', 'spiral');
    await friend.page.click('#restore');
    await friend.holds('ring 4');
});

test('whatever a link holds', async (t) => {
    const lab = await openLab(t, '#code=broken');
    const {page} = lab;

    await t.test('a bad one is refused with its reason, and leaves the editor alone', async () => {
        assert.match(await lab.read('notice-text'), /damaged/);
        const text = await lab.text();
        assert.notEqual(text, '');
        for (const [fragment, reason] of [
            [codeOf(mine).slice(0, -4), /cut short/], ['#code=%%%', /damaged/], ['#code=', /damaged/],
            [codeOf(Buffer.from([0x66, 0xFF])), /damaged/], ['#<img src=x>', /holds no pattern/],
            ['#recipe=constructor', /no recipe/], ['#recipe=ring&rank=NaN', /rank/], ['#recipe=ring&seed=-1', /seed/],
            [codeOf(' '.repeat(65537)), /64 KiB/], [codeOf(Buffer.alloc(60e6, ' ')), /64 KiB/],
            [codeOf('\r'.repeat(5000)), /5000 lines/], [codeOf(`fire\n# e${'\u0301'.repeat(30000)}`), /line 2 is longer/],
            [`#code=${'A'.repeat(2e5)}`, /64 KiB/]]) {
            await page.locator('#dismiss').press('Enter');
            await lab.go(fragment);
            await lab.shows('notice-text', reason);
            assert.equal(await lab.text(), text);
        }
    });

    await t.test('markup is shown as text', async () => {
        const markup = '</textarea><img src=x onerror=document.title=1><script>document.title=1</script>';
        for (const text of [`import "${markup}"`, markup, `# ${markup}\nfire`]) {
            await lab.open(text);
            if (text.startsWith('import')) assert.match(await lab.read('problems'), /cannot import .<\/textarea><img/);
            assert.equal((await lab.read('colours')).trimEnd(), text.replace('\n', ''));
            assert.equal(await page.locator('img, main script').count(), 0);
        }
        assert.equal(await page.title(), 'libshmup lab');
    });

    await t.test('a pattern that would never end, or never stop growing, says why it was stopped', async () => {
        for (const [text, id, reason] of [
            ['wait 1\nloop { }', 'problems', /^Line 2.*never waits/],
            ['pattern down { down() }', 'problems', /nest too deeply/],
            ['function f(n) { return f(n) + f(n) }\nlet k = f(1)\nring k', 'problems', /nest too deeply/],
            ['import "other.pattern"', 'problems', /cannot import/],
            [`fire speed ${'('.repeat(3000)}`, 'problems', /nest/],
            ['pattern split { ring 50 speed 99 with split }', 'warning', /^Stopped at tick \d+/],
            ['ring 5000 speed 0 set scale = 1000', 'warning', /shots are hidden/],
            [`ring 4000 ${busy}`, 'problems', /too much in one tick/]]) {
            await lab.open(text);
            await lab.shows(id, reason);
        }
    });

    await t.test('the editor takes keys during a long seek', async () => {
        await lab.open(`ring 10 ${busy}`);
        await page.selectOption('#length', '18000');
        await page.locator('#field').press('End');
        await lab.game.until(() => document.getElementById('timeline').value === '18000');
        assert.ok(Number(await lab.read('tick')) < 18000);
        await lab.type('ring 2 speed 0');
        await lab.shows('bullets', '2');
    });

    await t.test('the longest text opens, and one letter more has no link', async () => {
        await lab.open(`${`${'#'.repeat(180)}\n`.repeat(362)}ring 3 speed 0`);
        await lab.shows('bullets', '3');
        await page.locator('#source').press('#');
        await lab.shows('problems', /longer than 64 KiB/);
        await page.click('#copy');
        await lab.shows('notice-text', /no link/);
    });
});
