'use strict';

const assert = require('node:assert/strict');
const {spawn, spawnSync} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {test} = require('node:test');

const serve = path.join(__dirname, '../../demos/site/serve');

test('the server prints a loopback address, and serves its folder alone', async (t) => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'shmup-serve-'));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    fs.mkdirSync(path.join(folder, 'site/a game'), {recursive: true});
    for (const file of ['beside.txt', 'site/index.html', 'site/a game/index.html', 'site/a game/a.wasm'])
        fs.writeFileSync(path.join(folder, file), file);
    const server = spawn(serve, [path.join(folder, 'site'), '0']);
    t.after(() => server.kill());
    const [address] = String(await once(server.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:\d+\//);

    const page = await fetch(`${address}a%20game`);
    assert.deepEqual([page.url, await page.text()], [`${address}a%20game/`, 'site/a game/index.html']);
    assert.equal((await fetch(`${address}a%20game/a.wasm?1`)).headers.get('content-type'), 'application/wasm');
    for (const place of ['missing', '%', '..%2Fbeside.txt']) assert.equal((await fetch(address + place)).status, 404);

    const refused = spawnSync(serve, [folder, '0'], {encoding: 'utf8'});
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /has no index\.html/);
});
