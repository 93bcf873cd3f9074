// Drives programs/probe.cpp.
'use strict';

const {openPage} = require('./harness');

/** Waits for the probe's first frame, and gives the page's object the probe's own methods. */
async function started(game) {
    await game.until(() => window.probe?.frames);
    return Object.assign(game, {
        /** Has the probe do something, and returns the line that it prints. */
        async ask(verb, first = '', second = '') {
            const line = (await game.output()).length;
            await game.tell(verb, first, second);
            return game.until((at) => window.testing.output[at], line);
        },
        tell: (...words) => game.page.evaluate((asks) => { window.probeAsks = asks; }, words),
        state: () => game.page.evaluate(() => window.probe),
        /** Waits until the probe's state has these values, to within 1 where they are far from 0. */
        reaches: (values) => game.until((wanted) => Object.entries(wanted).every(
            ([name, value]) => Math.abs(window.probe[name] - value) <= (Math.abs(value) > 10 ? 1 : 0.02)), values),
        /** Waits until it has printed that many lines since the last call, and returns them. */
        async heard(count) {
            await game.until((lines) => window.testing.output.length >= lines, count);
            await game.frames(2);
            return game.page.evaluate(() => window.testing.output.splice(0));
        },
        async reload() {
            await game.page.reload();
            await game.until(() => window.probe?.frames);
        },
    });
}

/** As `openPage`. `options.body` makes it a page of a user's own. */
async function openProbe(t, {body, ...options} = {}) {
    const prepare = (page) => page.route('**/probe/', (route) => route.fulfill(
        {contentType: 'text/html', body: `<!DOCTYPE html><body style="margin: 0">${body}<script src="start.js"></script>`}));
    return started(await openPage(t, 'programs/probe/', {...body && {prepare}, ...options}));
}

module.exports = {openProbe};
