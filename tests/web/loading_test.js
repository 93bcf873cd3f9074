'use strict';

const assert = require('node:assert/strict');
const {test} = require('node:test');
const {openPage} = require('./harness');
const {openProbe} = require('./probe');

test('loading shows its progress, and the title stays text', async (t) => {
    let release;
    const held = new Promise((resolve) => { release = resolve; });
    const prepare = (page) => page.route(/\.data/, (route) => held.then(() => route.continue()));
    const game = await openPage(t, 'programs/probe/?arguments=1#1', {prepare});
    assert.match(await game.status('loading'), /Loading/);
    await game.until(() => document.querySelector('progress').position > 0.5);
    assert.ok(await game.page.evaluate(() => document.querySelector('progress').position < 1));
    release();
    await game.status('running');
    assert.ok(await game.page.locator('#status').isHidden());
    assert.equal(await game.page.title(), '</title><b>"A" & \'B\'; ${C}');
    assert.equal(await game.page.locator('b').count(), 0);
});

for (const [name, file, answer, message] of [
    ['a missing program', /\.wasm/, {status: 404}, /probe\.wasm: the server answered 404/],
    ['a missing archive of assets', /\.data/, {status: 404}, /probe\.data: the server answered 404/],
    ['a missing script', /probe\.js/, {status: 404}, /probe\.js: it could not be fetched/],
    ['a page in place of the script', /probe\.js/, {body: '<html>'}, /probe\.js: .*SyntaxError/],
    ['a page in place of the program', /\.wasm/, {body: '<html>'}, /probe\.wasm: it has 6 bytes/],
]) {
    test(`${name} is reported`, async (t) => {
        const game = await openPage(t, 'programs/probe/', {prepare: (page) => page.route(file, (route) => route.fulfill(answer))});
        assert.match(await game.status('failed'), message);
        game.faults = game.faults.filter((fault) => !fault.includes('SyntaxError'));
    });
}

test('a page whose own preRun throws is told so', async (t) => {
    const game = await openPage(t, 'programs/probe/', {files: {'/no/such/folder': ''}});
    assert.match(await game.status('failed'), /could not be loaded.*preRun/);
    game.faults.length = 0;
});

test('a browser without WebGL 2 is told so', async (t) => {
    const game = await openPage(t, 'programs/probe/', {init: () => { HTMLCanvasElement.prototype.getContext = () => null; }});
    assert.match(await game.status('failed'), /needs WebGL 2/);
    game.faults.length = 0;
});

test('a lost context ends the game, and says so', async (t) => {
    const probe = await openProbe(t);
    await probe.page.evaluate(() => window.Module.canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
    assert.match(await probe.status('failed'), /WebGL context was lost/);
    probe.faults = probe.faults.filter((fault) => !fault.includes('CONTEXT_LOST'));
});

test('a game that has ended can be played again', async (t) => {
    const probe = await openProbe(t);
    await probe.tell('quit');
    assert.match(await probe.status('ended'), /The game has ended/);
    await probe.page.getByText('Play again').click();
    await probe.status('running');
});

test('the status that main returns after its loop is reported', async (t) => {
    const probe = await openProbe(t, {init: () => { window.probeStatus = 3; }});
    await probe.tell('quit');
    assert.match(await probe.status('failed'), /exit status was 3/);
});

for (const [verb, message] of [['throw', /lost <b>\.toml: cannot read the file/], ['abort', /stopped with an error/]]) {
    test(`a game's ${verb} is shown as text`, async (t) => {
        const probe = await openProbe(t);
        await probe.tell(verb);
        assert.match(await probe.status('failed'), message);
        await probe.page.close();
        probe.faults = probe.faults.filter((fault) => !fault.includes('Aborted'));
    });
}
