// Listens to programs/sound.cpp. Times are the recording's, so a busy machine changes none of them.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {test} = require('node:test');
const {setTimeout: pause} = require('node:timers/promises');
const {openPage, root} = require('./harness');
const {recordSound} = require('./sound_recorder');

const level = 0.25;
const tunePitch = 400;
const shotPitch = 1000;

/**
 * A WAV of a tone, at a rate that no browser mixes at.
 * @param {number} hertz
 * @param {number} frames
 * @param {number} channels
 * @param {[number, number]} [loop] The tone is silent after it.
 */
function wavOf(hertz, frames, channels, loop) {
    const rate = 32000;
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
    const chunk = (name, ...parts) => Buffer.concat([Buffer.from(name), words(Buffer.concat(parts).length), ...parts]);
    const samples = Int16Array.from({length: frames * channels}, (_zero, index) => {
        const frame = Math.floor(index / channels);
        return loop && frame >= loop[1] ? 0 : Math.round(32768 * level * Math.sin(2 * Math.PI * hertz * frame / rate));
    });
    return chunk('RIFF', Buffer.from('WAVE'),
        chunk('fmt ', words(1 | channels << 16, rate, 2 * channels * rate, 2 * channels | 16 << 16)),
        chunk('data', Buffer.from(samples.buffer)),
        ...loop ? [chunk('smpl', words(0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, loop[0], loop[1] - 1, 0, 0))] : []);
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const near = (value, wanted, margin = 0.02) => assert.ok(Math.abs(value - wanted) <= margin, `${value} is not ${wanted}`);

class Listener {
    /** Opens the program, and lets it ask for some shots before the first key. */
    static async open(t, files = {}) {
        files = {...files, 'tune.wav': wavOf(tunePitch, 40000, 2, [8020, 32020]), 'shot.wav': wavOf(shotPitch, 6400, 1)};
        const listener = new Listener();
        // In a much smaller window, Chromium gives a page only one frame a second.
        const viewport = {width: 200, height: 150};
        listener.game = await openPage(t, 'programs/sound/', {files, init: recordSound, viewport});
        // Playwright's own way to run a script counts as a click.
        listener.session = await listener.game.page.context().newCDPSession(listener.game.page);
        await listener.until('window.recording.ready && window.testing.frames > 20');
        listener.rate = await listener.read('recording.context.sampleRate');
        return listener;
    }

    /** @param {string} expression */
    async read(expression) {
        return (await this.session.send('Runtime.evaluate', {expression, returnByValue: true})).result.value;
    }

    /** @param {string} expression */
    async until(expression) {
        for (const start = Date.now(); !await this.read(expression); await pause(25)) {
            const faults = [...await this.read('testing.errors'), ...this.game.faults];
            assert.ok(faults.length === 0 && Date.now() - start < 120_000, [`waiting for ${expression}`, ...faults].join('\n'));
        }
    }

    /** Has the program do each thing, and returns its last answer. @param {string[]} asks */
    async ask(...asks) {
        const count = await this.read(`window.asks = ${JSON.stringify(asks)}, testing.output.length`);
        await this.until(`testing.output.length >= ${count + asks.length}`);
        return this.read('testing.output.at(-1)');
    }

    /** The mixer's frame. */
    now() {
        return this.read('Math.round(recording.context.currentTime * recording.context.sampleRate)');
    }

    /** The samples of that many seconds: from a frame, or else from when the last change has taken effect. */
    async hear(seconds, first) {
        first ??= await this.now() + Math.round(0.2 * this.rate);
        const last = first + Math.round(seconds * this.rate);
        await this.until(`recording.left.length >= ${last}`);
        return this.read(`({left: recording.left.slice(${first}, ${last}), right: recording.right.slice(${first}, ${last})})`);
    }

    async expectLevels(left, right) {
        const heard = await this.hear(0.05);
        near(peak(heard.left), left);
        near(peak(heard.right), right);
        return heard;
    }

    /** Each sample of a pure tone follows from the two before it. A gap, a click or another sound breaks that. */
    expectTone(samples, hertz) {
        const factor = 2 * Math.cos(2 * Math.PI * hertz / this.rate);
        const errors = samples.slice(2).map((sample, index) => sample - factor * samples[index + 1] + samples[index]);
        near(peak(errors), 0, 0.003);
        near(peak(samples.slice(-200)), level);
    }

    /** Chromium keeps a page under test visible. @param {boolean} value */
    setHidden(value) {
        return this.read(`Object.defineProperty(document, 'hidden', {value: ${value}, configurable: true});
                          document.dispatchEvent(new Event('visibilitychange'))`);
    }
}

test('music waits for the first key, loops with no click, and keeps its place in a hidden tab', async (t) => {
    const listener = await Listener.open(t);
    assert.equal(await listener.ask('count'), '0', 'no effect is waiting');
    assert.equal(await listener.read('recording.left.length + musicPosition'), 0);

    await listener.game.page.keyboard.press('a');
    const {left} = await listener.hear(0.3, 0);
    assert.ok(peak(left) < level + 0.02, 'no shot is heard');
    assert.ok(peak(left) > level / 2);

    await listener.setHidden(true);
    await listener.until('recording.context.state === "suspended"');
    assert.equal(await listener.ask('play shot', 'count'), '0');
    const place = await listener.read('musicPosition');
    await listener.ask(...Array(20).fill('count'));
    assert.equal(await listener.read('musicPosition'), place);
    await listener.setHidden(false);

    const start = Math.round(0.3 * listener.rate);
    listener.expectTone((await listener.hear((await listener.now() - start) / listener.rate + 1.7, start)).left, tunePitch);
    const position = await listener.read('musicPosition');
    assert.ok(position >= 0.25 && position <= 1.001, `${position} is in the loop`);
});

test('music has its volume, pauses, fades and mutes, streamed or whole', async (t) => {
    const listener = await Listener.open(t);
    await listener.game.page.mouse.click(30, 30);
    for (const piece of ['streamed', 'whole']) {
        await listener.ask(`start ${piece}`, 'volume music 0.5', 'pause music 1');
        await listener.expectLevels(0, 0);
        const place = await listener.read('musicPosition');
        await listener.ask('count', 'count');
        assert.equal(await listener.read('musicPosition'), place);
        await listener.ask('pause music 0');
        await listener.until(`musicPosition !== ${place}`);
        near(peak((await listener.hear(0.4)).left), level / 2);
        await listener.ask('volume music 1');
    }
    await listener.ask('start streamed', 'mute all 1');
    await listener.expectLevels(0, 0);
    await listener.ask('mute all 0');
    await listener.expectLevels(level, level);

    const start = await listener.now();
    await listener.ask('fade music 60');
    const {left} = await listener.hear(1.5 + (await listener.now() - start) / listener.rate, start);
    const levels = Array.from({length: left.length / 256}, (_none, index) => peak(left.slice(256 * index, 256 * index + 256)));
    assert.ok(levels.some((value) => value > 0.2 * level && value < 0.8 * level), 'it is gradual');
    await listener.expectLevels(0, 0);
});

test('an effect is heard once, and a loop pans, changes, pauses and ends', async (t) => {
    const listener = await Listener.open(t);
    await listener.ask('fade music 0');
    await listener.game.page.keyboard.press('a');
    await listener.expectLevels(0, 0);

    const start = await listener.now();
    await listener.ask('play shot 1');
    const shot = await listener.hear(0.5 + (await listener.now() - start) / listener.rate, start);
    const loud = (sample) => Math.abs(sample) > level / 10;
    near((shot.right.findLastIndex(loud) - shot.right.findIndex(loud)) / listener.rate, 0.2, 0.005);
    near(peak(shot.left), 0);
    assert.equal(await listener.ask('count'), '0');

    await listener.ask('loop shot -1');
    near(peak((await listener.hear(0.5)).left.slice(-200)), level);
    await listener.ask('change looping 1 0.25');
    listener.expectTone((await listener.expectLevels(0, level)).right, shotPitch / 4);
    assert.equal(await listener.ask('pause voices 1'), '1');
    await listener.expectLevels(0, 0);
    await listener.ask('volume voices 0.5', 'pause voices 0');
    await listener.expectLevels(0, level / 2);
    await listener.ask('change ending 1 1');
    await listener.hear(0.1);
    await listener.expectLevels(0, 0);
    assert.equal(await listener.ask('count'), '0');
});

test('each format decodes as it does on the desktop, and Opus says why not', async (t) => {
    const table = fs.readFileSync(path.join(root, 'tests/app/audio/decoded_sounds.txt'), 'utf8');
    const rows = table.trim().split('\n').slice(1).map((line) => line.split(' '));
    const files = Object.fromEntries(rows.map(([file]) => [path.basename(file), fs.readFileSync(path.join(root, file))]));
    const listener = await Listener.open(t, files);
    for (const [file, ...wanted] of rows) {
        const answer = await listener.ask(`describe /${path.basename(file)}`);
        if (file.endsWith('.opus')) {
            assert.match(answer, /cannot decode Opus/);
            continue;
        }
        assert.deepEqual(answer.split(' ').slice(0, 3), wanted.slice(0, 3), file);
        near(Number(answer.split(' ')[3]), Number(wanted[3]), 1);
    }
});
