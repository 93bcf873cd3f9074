// Loads a game into the page: fetches its program and its files, shows the progress, runs it, and shows how it
// ended. The build puts `shmupSite`, the list of what to fetch, before this text.

/* global FS, shmupSite */

(() => {
    'use strict';

    const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
    /** @type {GameModule} A page may have made it, with settings of its own. */
    const game = window.Module || {};
    Object.assign(window, {Module: game});
    /** @type {string[]} The last lines that the game printed. */
    const printed = [];
    let started = false;
    let ended = false;

    function statusElement() {
        let status = document.getElementById('status');
        if (!status) {
            status = document.body.appendChild(document.createElement('div'));
            status.id = 'status';
            status.style.cssText = 'position: fixed; left: 0; top: 0; padding: 1em; color: #fff; background: #000';
        }
        return status;
    }

    /**
     * @param {string} tag
     * @param {string} text
     */
    function textElement(tag, text) {
        return Object.assign(document.createElement(tag), {textContent: text});
    }

    /**
     * @param {'loading' | 'running' | 'ended' | 'failed'} state For the page's style, as `data-state`.
     * @param {HTMLElement[]} content
     */
    function show(state, ...content) {
        if (ended) return;
        ended = state === 'ended' || state === 'failed';
        const status = statusElement();
        status.dataset.state = state;
        status.hidden = state === 'running';
        status.setAttribute('role', state === 'failed' ? 'alert' : 'status');
        status.replaceChildren(...content);
        if (!ended) return;
        const again = status.appendChild(textElement('button', state === 'ended' ? 'Play again' : 'Try again'));
        again.addEventListener('click', () => location.reload());
        if (game.shmupWindow) game.shmupWindow.close();
    }

    /**
     * @param {string} heading
     * @param {string[]} details
     */
    function fail(heading, details) {
        const text = textElement('pre', details.filter(Boolean).join('\n'));
        text.style.whiteSpace = 'pre-wrap';
        show('failed', textElement('p', heading), text);
    }

    /** @param {string} cause */
    function failInGame(cause) {
        if (game.shmupFault) fail(game.shmupFault, []);
        else fail('The game has stopped with an error.', [...printed, cause]);
    }

    /** @param {SiteFile} file */
    function addressOf(file) {
        return new URL(`${encodeURIComponent(file.name)}?${file.version}`, folder).href;
    }

    /**
     * @param {SiteFile} file
     * @param {HTMLProgressElement} progress
     */
    async function download(file, progress) {
        try {
            const response = await fetch(addressOf(file));
            if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
            const bytes = new Uint8Array(file.size);
            const reader = response.body.getReader();
            let size = 0;
            for (let part = await reader.read(); !part.done; part = await reader.read()) {
                if (size + part.value.length <= file.size) bytes.set(part.value, size);
                size += part.value.length;
                progress.value += part.value.length;
            }
            if (size !== file.size) throw new Error(`it has ${size} bytes, and should have ${file.size}`);
            return bytes;
        } catch (error) {
            throw new Error(`${file.name}: ${/** @type {Error} */ (error).message}`);
        }
    }

    /** @param {Uint8Array} archive In GNU's tar format, with only files and folders. */
    function unpack(archive) {
        const block = 512;
        const text = (/** @type {number} */ at, /** @type {number} */ size) =>
            new TextDecoder().decode(archive.subarray(at, at + size)).split('\0')[0];
        let longName = '';
        for (let at = 0; at < archive.length && archive[at] !== 0;) {
            const path = `/${longName || text(at, 100)}`;
            const size = parseInt(text(at + 124, 12), 8);
            const type = text(at + 156, 1);
            at += block;
            longName = type === 'L' ? text(at, size) : '';
            if (type === '5') FS.mkdirTree(path);
            if (type === '0') FS.writeFile(path, archive.subarray(at, at + size), {canOwn: true});
            at += Math.ceil(size / block) * block;
        }
    }

    /**
     * Has one of Emscripten's callbacks call `ours` as well as the page's own.
     * @param {'print' | 'printErr' | 'onRuntimeInitialized' | 'onExit' | 'onAbort'} name
     * @param {(value: any) => void} ours
     * @param {(value: any) => void} [usual] What happens if the page has none.
     */
    function addCallback(name, ours, usual = () => {}) {
        /** @type {(value: any) => void} */
        const own = game[name] || usual;
        game[name] = (/** @type {any} */ value) => {
            ours(value);
            own(value);
        };
    }

    /**
     * Rejects if the game cannot start.
     * @param {Uint8Array} program
     * @param {Uint8Array} files
     */
    function run(program, files) {
        const remember = (/** @type {string} */ line) => printed.splice(0, printed.push(line) - 12);
        addCallback('print', remember, console.log);
        addCallback('printErr', remember, console.warn);
        addCallback('onRuntimeInitialized', () => {
            started = true;
            show('running');
        });
        addCallback('onAbort', (cause) => failInGame(String(cause || '')));
        addCallback('onExit', (status) => {
            if (status === 0 && !game.shmupFault) show('ended', textElement('p', 'The game has ended.'));
            else failInGame(printed.length > 0 ? '' : `Its exit status was ${status}.`);
        });
        game.wasmBinary = program;

        return new Promise((_, reject) => {
            const script = Object.assign(document.createElement('script'), {src: addressOf(shmupSite.script)});
            // The script may be some other file, or cut short.
            const failBefore = (/** @type {string} */ cause) => started || reject(new Error(cause));
            game.preRun = [game.preRun || [], () => unpack(files)].flat().map((step) => () => {
                try {
                    step(game);
                } catch (error) {
                    failBefore(`preRun: ${/** @type {Error} */ (error).message}`);
                    throw error;
                }
            });
            addEventListener('error', ({filename, message}) =>
                filename === script.src && failBefore(`${shmupSite.script.name}: ${message}`));
            addEventListener('unhandledrejection', ({reason}) =>
                String(reason?.stack).includes(script.src) && failBefore(String(reason)));
            script.onerror = () => reject(new Error(`${shmupSite.script.name}: it could not be fetched`));
            document.head.append(script);
        });
    }

    async function start() {
        const progress = Object.assign(document.createElement('progress'), {value: 0});
        progress.max = shmupSite.program.size + shmupSite.files.size;
        show('loading', textElement('p', 'Loading…'), progress);
        if (typeof WebAssembly === 'undefined') throw new Error('This browser has no WebAssembly.');
        if (location.protocol === 'file:') throw new Error('It must be opened from a web server, not as a file.');
        await run(...await Promise.all([download(shmupSite.program, progress), download(shmupSite.files, progress)]));
    }

    const begin = () => start().catch((error) => fail('The game could not be loaded.', [error.message]));
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', begin);
    else begin();
})();
