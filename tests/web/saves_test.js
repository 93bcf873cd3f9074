'use strict';

const assert = require('node:assert/strict');
const {test} = require('node:test');
const {openProbe} = require('./probe');

test('saves outlast a reload, and each game has its own', async (t) => {
    const probe = await openProbe(t);
    for (const game of ['one', 'one two', 'own', 'gone', 'damaged'])
        assert.equal(await probe.ask('write', game, `${game} é`), 'done');
    for (const [verb, game] of [['remove', 'gone'], ['aside', 'damaged'], ['stream', 'one']])
        assert.equal(await probe.ask(verb, game, 'by a stream'), 'done');
    await probe.reload();
    for (const game of ['one', 'one two', 'own']) assert.equal(await probe.ask('read', game, 'save'), `${game} é, whole`);
    for (const game of ['gone', 'damaged', 'other']) assert.equal(await probe.ask('read', game, 'save'), 'nothing');
    assert.equal(await probe.ask('read', 'damaged', 'save.damaged'), 'damaged é, whole');
    assert.equal(await probe.ask('read', 'one', 'streamed'), 'by a stream');
});

test('what a game saves after its loop outlasts a reload', async (t) => {
    const probe = await openProbe(t, {init: () => { window.probeSavesAtEnd = 1; }});
    await probe.reload();
    assert.equal(await probe.ask('read', 'one', 'save'), 'at the end, whole');
});

test('a save in one tab reaches another', async (t) => {
    const probe = await openProbe(t);
    await probe.ask('write', 'one', 'old');
    const other = await probe.page.context().newPage();
    await other.goto(probe.page.url());
    await other.evaluate(() => { window.probeAsks = ['write', 'one', 'new']; });
    await probe.until(() => window.FS.readFile('/saves/one/save', {encoding: 'utf8'}).startsWith('new'));
});

test('with storage full, saving says so and the old save stays', async (t) => {
    const probe = await openProbe(t);
    await probe.ask('write', 'one', 'old');
    assert.match(await probe.ask('fill', 'one'), /save: cannot write the file: the browser's storage for this site is full/);
    assert.equal(await probe.ask('read', 'one', 'save'), 'old, whole');
    await probe.reload();
    assert.equal(await probe.ask('read', 'one', 'save'), 'old, whole');
});

test('with storage blocked, the game runs and saving says why it fails', async (t) => {
    const init = () => Object.defineProperty(window, 'localStorage', {
        get() { throw new DOMException('Access is denied for this document.', 'SecurityError'); },
    });
    const probe = await openProbe(t, {init});
    assert.match(await probe.ask('write', 'one', 'new'), /the browser does not let this site store anything/);
    assert.equal(await probe.ask('read', 'one', 'save'), 'nothing');
});

test('assets lie beside the program, and a bad file is an error', async (t) => {
    const probe = await openProbe(t);
    assert.equal(await probe.ask('assets'), 'Grüße');
    assert.match(await probe.ask('toml', 'a = 1\nb = = 2'), /^asked\.toml:2:/);
});
