// Opens pages of the site, and of the test programs, in Chromium. The site is served under a sub-path, as many
// hosts would. Nothing here waits for a fixed time.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const {after} = require('node:test');
const {chromium} = require('playwright-core');
const {serve} = require('../../demos/site/server');
const {instrumentPage} = require('./page_instruments');

const root = path.join(__dirname, '../..');
const siteFolder = path.join(root, 'build/web/site');
const patience = Number(process.env.SHMUP_WEB_PATIENCE ?? 120) * 1000;

/** @type {Promise<{browser: import('playwright-core').Browser, server: import('node:http').Server, address: string}>} */
let started;

function findChromium() {
    const places = process.env.PATH.split(path.delimiter).flatMap(
        (folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)));
    return process.env.CHROMIUM ?? places.find(fs.existsSync) ?? assert.fail('there is no chromium on PATH');
}

async function start() {
    const browser = await chromium.launch({
        executablePath: findChromium(),
        args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', '--no-first-run',
               '--disable-background-networking', '--disable-component-update', '--disable-sync',
               '--autoplay-policy=document-user-activation-required'],
    });
    const folders = {'/a b/programs/': path.join(root, 'build/web-tests/sites'), '/a b/': siteFolder};
    return {browser, ...await serve(folders, 0)};
}

after(async () => {
    if (!started) return;
    const {browser, server} = await started;
    await browser.close();
    server.close();
});

/** @param {string} place Such as `tanks/`, or `programs/probe/`. */
async function siteUrl(place) {
    return `${(await (started ??= start())).address}a%20b/${place}`;
}

/** A page that has a game in it. */
class GamePage {
    /** @param {import('playwright-core').Page} page */
    constructor(page) {
        this.page = page;
        /** @type {string[]} Uncaught exceptions, and WebGL's complaints. */
        this.faults = [];
        page.on('pageerror', (error) => this.faults.push(String(error.stack || error)));
        page.on('console', (said) => /WebGL: |GL_INVALID/.test(said.text()) && this.faults.push(said.text()));
    }

    /**
     * Waits until a function, which runs in the page, returns something true, and returns that. A game
     * that has failed ends the wait.
     * @param {Function} condition
     * @param {unknown} [argument]
     */
    async until(condition, argument) {
        const check = `(${condition})(${JSON.stringify(argument)}) || window.testing.refuseFailedGame()`;
        try {
            return await (await this.page.waitForFunction(check, undefined, {polling: 25})).jsonValue();
        } catch (error) {
            const said = [...await this.output(), ...await this.errors(), ...this.faults].slice(-20).join('\n');
            throw new Error(`waiting for ${condition} with ${JSON.stringify(argument)}\n${said}`, {cause: error});
        }
    }

    /** @returns {Promise<string[]>} The lines of standard output. */
    output() {
        return this.page.evaluate(() => window.testing.output);
    }

    /** @returns {Promise<string[]>} The lines of standard error. */
    errors() {
        return this.page.evaluate(() => window.testing.errors);
    }

    /** Waits for that many more animation frames, or the game's end. @param {number} count */
    async frames(count) {
        const goal = count + await this.page.evaluate(() => window.testing.frames);
        await this.until((frames) => window.testing.frames >= frames || 'status' in window.testing, goal);
    }

    /** @returns {Promise<number>} The exit status. */
    async exited() {
        await this.until(() => 'status' in window.testing);
        return this.page.evaluate(() => window.testing.status);
    }

    /** Waits until the page's status is in that state, and returns its text. @param {string} state */
    async status(state) {
        await this.until((wanted) => document.getElementById('status')?.dataset.state === wanted, state);
        return this.page.locator('#status').textContent();
    }

    /** Taps each key in turn, and lets the game see it. @param {string[]} keys */
    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
            await this.frames(3);
        }
    }

    /** A file of the game's own file system. @param {string} name */
    async file(name) {
        const text = await this.page.evaluate(
            (file) => btoa(Array.from(window.FS.readFile(file), (byte) => String.fromCharCode(byte)).join('')), name);
        return Buffer.from(text, 'base64');
    }

    /**
     * What the canvas shows, or else the picture that is given, as RGBA with its top row first.
     * @param {Buffer} [png]
     * @returns {Promise<{width: number, height: number, pixels: Buffer, at: (x: number, y: number) => number[]}>}
     */
    async picture(png) {
        png ??= await this.page.screenshot({clip: await this.page.locator('canvas#canvas').boundingBox()});
        const {width, height, text} = await this.page.evaluate((file) => window.testing.decode(file), png.toString('base64'));
        const pixels = Buffer.from(text, 'base64');
        const at = (x, y) => [...pixels.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
        return {width, height, pixels, at};
    }
}

/**
 * Opens a page with storage of its own, and closes it when the test ends. The test then fails if the page has had
 * an uncaught exception or a WebGL error, unless it has emptied `faults`.
 * @param {import('node:test').TestContext} t
 * @param {string} place As for `siteUrl`.
 * @param {object} [options]
 * @param {string[]} [options.arguments] The command line.
 * @param {Record<string, Buffer | string>} [options.files] To put in the game's file system.
 * @param {Function | string} [options.init] Runs in the page before its scripts.
 * @param {(page: import('playwright-core').Page) => Promise<unknown>} [options.prepare] Runs before the page loads.
 * @param {{width: number, height: number}} [options.viewport]
 * @param {number} [options.deviceScaleFactor]
 */
async function openPage(t, place, {viewport = {width: 480, height: 360}, deviceScaleFactor, ...options} = {}) {
    const url = await siteUrl(place);
    const context = await (await started).browser.newContext({viewport, deviceScaleFactor});
    context.setDefaultTimeout(patience);
    const game = new GamePage(await context.newPage());
    t.after(async () => {
        await context.close();
        assert.deepEqual(game.faults, []);
    });
    const files = Object.entries(options.files ?? {}).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]);
    await context.addInitScript(instrumentPage, {commandLine: options.arguments, files});
    if (options.init) await context.addInitScript(options.init);
    await options.prepare?.(game.page);
    await game.page.goto(url);
    return game;
}

module.exports = {openPage, root, siteFolder, siteUrl};
