'use strict';

const assert = require('node:assert/strict');
const {test} = require('node:test');
const {openProbe} = require('./probe');

const [red, blue, black] = [[255, 0, 0], [0, 0, 255], [0, 0, 0]];

/** Shows the probe the frames of a display whose clock is blurred to 0.1 ms, and returns each one's ticks. */
function ticksAt(probe, hertz, frames) {
    return probe.page.evaluate(async ([rate, count]) => {
        await window.testing.takeOverDisplay();
        const start = window.testing.time;
        return Array.from({length: count}, (_, frame) => {
            const before = window.probe.ticks;
            window.testing.showFrame(Math.round(10 * (start + (frame + 1) * 1000 / rate)) / 10);
            return window.probe.ticks - before;
        });
    }, [hertz, frames]);
}

const sum = (numbers) => numbers.reduce((total, number) => total + number);
const tiny = {width: 16, height: 12};

test('ten seconds are 600 ticks at any refresh rate', async (t) => {
    const probe = await openProbe(t, {viewport: tiny});
    for (const hertz of [144, 60, 30]) {
        const ticks = await ticksAt(probe, hertz, 10 * hertz);
        assert.ok(Math.abs(sum(ticks) - 600) <= 2, `${sum(ticks)} ticks at ${hertz} Hz`);
        if (hertz === 60) assert.deepEqual(new Set(ticks.slice(1)), new Set([1]));
    }
});

test('a frame limit skips frames, and no ticks', async (t) => {
    const probe = await openProbe(t, {viewport: tiny, arguments: ['30']});
    await ticksAt(probe, 144, 1);
    const {frames} = await probe.state();
    assert.ok(Math.abs(sum(await ticksAt(probe, 144, 288)) - 120) <= 2);
    assert.ok(Math.abs((await probe.state()).frames - frames - 60) <= 2);
});

test('a hidden tab loses the focus and its keys, and makes up 15 ticks', async (t) => {
    const probe = await openProbe(t, {viewport: tiny});
    await probe.page.keyboard.down('ArrowLeft');
    await probe.reaches({stickX: -1, ticksUnfocused: 0});
    await ticksAt(probe, 144, 1);
    // Chromium keeps a page under test visible.
    await probe.page.evaluate(() => [true, false].forEach((value) => {
        Object.defineProperty(document, 'hidden', {value, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
    }));
    assert.deepEqual(await ticksAt(probe, 1 / 60, 1), [15]);
    assert.ok(sum(await ticksAt(probe, 60, 10)) <= 11);
    await probe.reaches({stickX: 0});
    assert.equal((await probe.state()).ticksUnfocused, 15);
});

test('the picture fills its element, between bars, at the screen\'s resolution', async (t) => {
    const probe = await openProbe(t, {viewport: {width: 200, height: 150}, deviceScaleFactor: 2});
    let picture = await probe.picture();
    assert.deepEqual([picture.at(199, 0), picture.at(200, 149), picture.at(200, 150)], [red, blue, black]);
    await probe.press('Pause');
    assert.deepEqual((await probe.picture(await probe.file('shot.png'))).pixels, picture.pixels);

    await probe.page.setViewportSize({width: 300, height: 75});
    await probe.until(() => document.querySelector('canvas').width === 600);
    picture = await probe.picture();
    assert.deepEqual([199, 200, 399, 400].map((x) => picture.at(x, 0)), [black, red, blue, black]);
    assert.match(await probe.ask('shader', '\nvec4 shade(vec2 uv) { return nope; }'), /^asked\.glsl:2:.*nope/);
});

for (const [style, width] of [['', 400], ['width: 200px', 200], ['height: 75px', 100]]) {
    test(`a canvas whose style is "${style}" takes the game's shape, and keeps its size`, async (t) => {
        const probe = await openProbe(t, {body: `<canvas id="canvas" style="${style}"></canvas>`, deviceScaleFactor: 1.5});
        await probe.frames(5);
        const box = await probe.page.locator('canvas').boundingBox();
        assert.deepEqual([box.width, box.height], [width, 0.75 * width]);
    });
}

test('full screen waits for a key, and follows the player', async (t) => {
    const init = () => Object.defineProperty(navigator, 'userActivation', {value: {isActive: false}});
    const probe = await openProbe(t, {init});
    const isFull = (full) => probe.until((wanted) => Boolean(document.fullscreenElement) === wanted, full);
    await probe.ask('full', 'on');
    await probe.frames(5);
    await isFull(false);
    // Whatever a test runs in the page counts as a gesture, so the page is told when there has been a real one.
    await probe.page.evaluate(() => { navigator.userActivation.isActive = true; });
    await probe.press('KeyZ');
    await isFull(true);
    await probe.ask('full', 'off');
    await isFull(false);

    await probe.heard(0);
    await probe.press('Alt+Enter');
    await isFull(true);
    await probe.reaches({fullScreen: 1});
    assert.ok(!(await probe.heard(0)).includes('press enter'));
    await probe.page.keyboard.down('ArrowUp');
    await probe.reaches({stickY: 1});
    await probe.page.evaluate(() => document.exitFullscreen());
    await probe.reaches({fullScreen: 0, stickY: 0});
});
