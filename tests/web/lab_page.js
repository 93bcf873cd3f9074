// What the tests of the lab do to its page, and read from it.
'use strict';

const zlib = require('node:zlib');
const {openPage} = require('./harness');

/** The fragment for a pattern, made as docs/lab.md describes. @param {string | Buffer} text */
function codeOf(text) {
    return `#code=${zlib.deflateSync(text).toString('base64url')}`;
}

/**
 * Opens the lab, and waits until it plays.
 * @param {import('node:test').TestContext} t
 * @param {string} [fragment]
 * @param {object} [options] As for `openPage`.
 */
async function openLab(t, fragment = '', options = {}) {
    const game = await openPage(t, `lab/${fragment}`, {viewport: {width: 800, height: 540}, ...options});
    const {page} = game;
    const lab = {
        game,
        page,
        /** @param {string} id */
        read: (id) => page.locator(`#${id}`).textContent(),
        text: () => page.locator('#source').inputValue(),
        /** Waits until an element's whole text is that, or matches it. @param {string} id @param {string | RegExp} text */
        shows: (id, text) => game.until(([where, wanted, pattern]) => {
            const found = document.getElementById(where).textContent;
            return pattern ? new RegExp(pattern).test(found) : found === wanted;
        }, [id, String(text), text.source]),
        /** Waits until the editor has that text. @param {string} text */
        holds: (text) => game.until((wanted) => document.getElementById('source').value === wanted, text),
        /** Replaces the editor's text, a key at a time. @param {string} text */
        async type(text) {
            await page.locator('#source').focus();
            await page.keyboard.press('Control+a');
            await page.keyboard.type(text);
        },
        /** Follows a link in the same tab. @param {string} to */
        go: (to) => page.evaluate((hash) => { location.hash = hash; }, to),
        /** Follows a link to a pattern, and waits until the view has taken it. @param {string} text */
        async open(text) {
            await lab.go(codeOf(text));
            await lab.holds(text);
            await game.frames(2);
        },
    };
    await game.status('running');
    await lab.shows('ship', /,/);
    return lab;
}

module.exports = {codeOf, openLab};
