'use strict';

const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {test} = require('node:test');
const zlib = require('node:zlib');
const {openPage, root, siteFolder} = require('./harness');

const desktopPrograms = process.env.SHMUP_DESKTOP_PROGRAMS ?? path.join(root, 'build/bin');

/** The keys that lead from each game's first screen into a match, and two that play it. */
const games = {
    shooter: {start: ['Enter'], play: ['ArrowLeft', 'KeyZ']},
    sidescroller: {start: ['Enter'], play: ['ArrowRight', 'KeyZ']},
    tanks: {start: ['Escape', 'Enter'], play: ['ArrowUp', 'Enter']},
};

/** Runs the desktop's build in a new folder. Returns its closing line, and a way to read what it wrote. */
function onDesktop(t, name, flags, files = {}) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'shmup-web-'));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    for (const [file, bytes] of Object.entries(files)) fs.writeFileSync(path.join(folder, file), bytes);
    const command = [...flags.includes('--headless') ? [] : ['xvfb-run', '-a', '-s', '-screen 0 1280x1024x24'],
                     path.join(desktopPrograms, `shmup-${name}`), ...flags];
    const said = execFileSync(command[0], command.slice(1), {cwd: folder, env: {...process.env, XDG_DATA_HOME: folder}});
    return {end: JSON.parse(said), read: (file) => fs.readFileSync(path.join(folder, file))};
}

async function closingLine(game) {
    assert.equal(await game.exited(), 0, (await game.errors()).join('\n'));
    return JSON.parse((await game.output()).at(-1));
}

/** The share of the pixels that differ visibly. */
function difference(one, other) {
    assert.deepEqual([one.width, one.height], [other.width, other.height]);
    let count = 0;
    for (let at = 0; at < one.pixels.length; at += 4)
        count += [0, 1, 2].some((part) => Math.abs(one.pixels[at + part] - other.pixels[at + part]) > 24) ? 1 : 0;
    return count / (one.width * one.height);
}

for (const [name, keys] of Object.entries(games)) {
    test(`${name}: keys play it, and the desktop replays that match`, async (t) => {
        const play = async (held) => {
            const game = await openPage(t, `${name}/`, {
                arguments: ['--record', 'played.replay', '--ticks', '500'], viewport: {width: 160, height: 120},
                init: () => { window.testing.manual = true; }});
            await game.status('running');
            await game.page.evaluate(() => window.testing.takeOverDisplay());
            // The test shows each frame itself, so that a slow machine plays the same match.
            const show = (frames, milliseconds) => game.page.evaluate(([count, step]) => {
                for (let frame = 0; frame < count; ++frame) window.testing.showFrame(window.testing.time + step);
            }, [frames, milliseconds]);
            await show(2, 100);
            for (const key of keys.start) await game.page.keyboard.press(key).then(() => show(2, 100));
            for (const key of held) await game.page.keyboard.down(key);
            await show(45, 200);
            return {end: await closingLine(game), replay: await game.file('played.replay')};
        };
        const {end, replay} = await play(keys.play);
        assert.ok(end.ticks > 250, `only ${end.ticks} ticks were played`);
        assert.deepEqual(onDesktop(t, name, ['--headless', '--replay', 'r'], {r: replay}).end, end);
        const idle = await play([]);
        const hashAt = (file) => onDesktop(t, name, ['--headless', '--replay', 'r', '--ticks', '250'], {r: file}).end.hash;
        assert.notEqual(hashAt(replay), hashAt(idle.replay));
    });

    test(`${name}: the desktop's replay ends on the same hash and picture`, async (t) => {
        const flags = ['--ticks', '1800', '--screenshot', 'end.png'];
        const desktop = onDesktop(t, name, [...flags, '--autopilot', '--record', 'r', '--window', '640x480']);
        const game = await openPage(t, `${name}/`, {
            arguments: [...flags, '--replay', 'r'], files: {'/game/r': desktop.read('r')}, viewport: {width: 640, height: 480}});
        assert.deepEqual(await closingLine(game), desktop.end);
        const share = difference(await game.picture(await game.file('end.png')), await game.picture(desktop.read('end.png')));
        assert.ok(share < 0.01, `${share} of the pixels differ`);
    });
}

test('what a game prints as it exits with 1 is shown', async (t) => {
    const game = await openPage(t, 'tanks/', {arguments: ['--level', '<img>.png']});
    assert.match(await game.status('failed'), /<img>\.png.*cannot read/);
});

test('the README\'s first game plays, and has F5 for itself', async (t) => {
    const game = await openPage(t, 'programs/first_game/');
    await game.status('running');
    /** Where the ship is, across the row that it flies along. */
    const shipX = async () => {
        const picture = await game.picture();
        const light = Array.from({length: 250}, (_, x) => picture.at(115 + x, 326).reduce((sum, part) => sum + part));
        return 115 + light.indexOf(Math.max(...light));
    };
    await game.frames(3);
    await game.press('F5');
    assert.ok(Math.abs(await shipX() - 240) < 8);
    await game.page.keyboard.down('ArrowLeft');
    await game.frames(12);
    await game.page.keyboard.up('ArrowLeft');
    assert.ok(await shipX() < 225);
    await game.press('F9');
    assert.ok(Math.abs(await shipX() - 240) < 8);
});

test('the front page leads to four small sites', async (t) => {
    const {page} = await openPage(t, '');
    const links = await page.locator('main a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
    assert.deepEqual(links, ['shooter/', 'sidescroller/', 'tanks/', 'lab/']);
    assert.ok(await page.evaluate(() => [...document.images].every((image) => image.naturalWidth > 0)));
    for (const link of links) {
        const files = fs.readdirSync(path.join(siteFolder, link), {recursive: true}).map((file) => path.join(siteFolder, link, file));
        assert.ok(files.some((file) => file.endsWith('.wasm')));
        const sizes = files.filter((file) => fs.statSync(file).isFile()).map((file) => zlib.gzipSync(fs.readFileSync(file)).length);
        assert.ok(sizes.reduce((sum, size) => sum + size) < 8e6, link);
    }
});
