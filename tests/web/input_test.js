'use strict';

const assert = require('node:assert/strict');
const {test} = require('node:test');
const {openProbe} = require('./probe');

const ownPage = '<canvas id="canvas" style="width: 200px; height: 150px; margin: 20px 40px"></canvas>' +
                '<textarea></textarea><div style="height: 5000px"></div>';

test('keys arrive by their places, each tap once', async (t) => {
    const probe = await openProbe(t);
    const keys = {
        KeyA: 'a', KeyZ: 'z', Digit0: 'digit_0', Digit9: 'digit_9', F2: 'f2', Numpad5: 'keypad_5',
        NumpadEnter: 'keypad_enter', Escape: 'escape', Delete: 'del', ArrowLeft: 'left', ArrowUp: 'up', End: 'end',
        ShiftLeft: 'left_shift', ControlRight: 'right_control', Space: 'space', Slash: 'slash', Backquote: 'grave',
        CapsLock: 'caps_lock',
    };
    for (const code of Object.keys(keys)) await probe.page.keyboard.press(code);
    await probe.until(() => window.testing.output.includes('press caps_lock'));
    const presses = (await probe.heard(0)).filter((line) => line.startsWith('press'));
    assert.deepEqual(presses, Object.values(keys).map((name) => `press ${name}`));

    // A French keyboard has A, and a German one Ö, where an American one has Q and the semicolon.
    const browser = await probe.page.context().newCDPSession(probe.page);
    for (const [code, key, name] of [['KeyQ', 'a', 'q'], ['Semicolon', 'ö', 'semicolon']]) {
        for (const type of ['keyDown', 'keyUp']) await browser.send('Input.dispatchKeyEvent', {type, code, key});
        assert.deepEqual(await probe.heard(2), [`press ${name}`, `typed ${key}`]);
    }
    assert.equal(await probe.ask('label', 'q'), 'A');
});

test('the page neither scrolls nor loses its shortcuts and text fields', async (t) => {
    const probe = await openProbe(t, {body: ownPage});
    const {keyboard} = probe.page;
    await probe.page.evaluate(() => {
        window.leftToBrowser = [];
        addEventListener('keydown', (event) =>
            event.defaultPrevented || event.key === 'Control' || window.leftToBrowser.push(event.code));
    });
    await probe.press('ArrowDown', 'Space', 'PageDown', 'Control+ArrowDown', 'F9', 'Control+KeyL', 'F8');
    assert.deepEqual(await probe.page.evaluate(() => [window.leftToBrowser, scrollY]), [['KeyL', 'F8'], 0]);
    assert.deepEqual((await probe.heard(0)).filter((line) => !line.startsWith('press')), ['typed  ', 'F9 is mine']);

    await probe.page.click('canvas');
    await keyboard.down('ArrowRight');
    await probe.reaches({stickX: 1, ticksUnfocused: 0});
    await keyboard.press('Tab');
    await probe.reaches({stickX: 0});
    await keyboard.up('ArrowRight');
    await probe.heard(0);
    await keyboard.type('a bc');
    await probe.press('Backspace');
    assert.equal(await probe.page.inputValue('textarea'), 'a b');
    assert.deepEqual(await probe.heard(0), []);
    assert.ok((await probe.state()).ticksUnfocused > 0);
});

test('no key or button sticks when the window loses the focus', async (t) => {
    const probe = await openProbe(t);
    await probe.page.keyboard.down('ArrowUp');
    await probe.page.mouse.move(100, 100);
    await probe.page.mouse.down();
    await probe.reaches({stickY: 1, mouseHeld: 1});
    await probe.page.evaluate(() => dispatchEvent(new Event('blur')));
    await probe.reaches({stickY: 0, mouseHeld: 0});
});

test('the mouse is in screen units, wherever the canvas lies', async (t) => {
    const probe = await openProbe(t, {body: ownPage, deviceScaleFactor: 2});
    const {mouse} = probe.page;
    const box = await probe.page.locator('canvas').boundingBox();
    await mouse.move(box.x + 150, box.y + 25);
    await probe.reaches({mouseX: 100, mouseY: 100});
    for (const button of ['left', 'right', 'middle']) {
        await mouse.click(box.x + 10, box.y + 10, {button});
        assert.deepEqual(await probe.heard(1), [`press mouse_${button}`]);
    }
    await mouse.wheel(0, 400);
    assert.match((await probe.heard(1))[0], /^wheel -[1-9]$/);
    assert.equal(await probe.page.evaluate(() => scrollY), 0);

    await mouse.down();
    await mouse.move(box.x + 250, box.y + 125);
    await probe.reaches({mouseX: 300, mouseY: -100, mouseHeld: 1});
    await mouse.up();
    await probe.reaches({mouseHeld: 0});
});

test('gamepads come and go, with the standard mapping or with none', async (t) => {
    const probe = await openProbe(t, {init: () => { navigator.getGamepads = () => window.pads ?? []; }});
    const plug = (mapping, axes, held) => probe.page.evaluate((pad) => { window.pads = [null, pad]; }, {
        id: mapping || 'Arcade stick', index: 1, connected: true, mapping, axes,
        buttons: Array.from({length: mapping ? 17 : 10}, (_, at) => ({pressed: at === held, value: at === held ? 1 : 0})),
    });
    const unplug = async () => {
        await probe.page.evaluate(() => { window.pads = []; });
        await probe.reaches({pad: 0, stickX: 0, stickY: 0});
        await probe.heard(0);
    };
    const names = ['south', 'east', 'west', 'north', 'left_bumper', 'right_bumper', 'left_trigger', 'right_trigger',
                   'back', 'start', 'left_thumb', 'right_thumb', 'up', 'down', 'left', 'right', 'guide'];
    await plug('standard', [0, 0, 0, 0]);
    await probe.reaches({pad: 1});
    for (const [index, name] of names.entries()) {
        await plug('standard', [0, 0, 0, 0], index);
        assert.deepEqual(await probe.heard(1), [`press pad_${name}`]);
    }
    await plug('standard', [0, -1, 0, 0]);
    await probe.reaches({stickX: 0, stickY: 1});
    await unplug();

    await plug('', [0, 0]);
    await probe.reaches({pad: 1});
    await plug('', [0, 0], 0);
    assert.match((await probe.heard(1))[0], /^press pad_(south|west)$/);
    await plug('', [-1, 0]);
    await probe.reaches({stickX: -1, stickY: 0});
    await unplug();
});
