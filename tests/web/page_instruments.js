'use strict';

/**
 * Runs in each page before its own scripts. It hands the game its arguments and files, and makes `window.testing`,
 * which notes what the game does and can stand in for the display.
 * @param {{commandLine?: string[], files: [string, string][]}} settings The files' bytes are in base 64.
 */
function instrumentPage({commandLine, files}) {
    const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const requestFrame = window.requestAnimationFrame.bind(window);
    let waiting = [];

    const testing = window.testing = {
        output: [],
        errors: [],
        frames: 0,
        /** The latest frame's time, in milliseconds. */
        time: 0,
        /** While this is set, frames come only from `showFrame`. */
        manual: false,

        /** Resolves once the game waits for `showFrame`. */
        async takeOverDisplay() {
            testing.manual = true;
            while (waiting.length === 0) await new Promise(requestFrame);
        },
        showFrame(time) {
            const callbacks = waiting;
            waiting = [];
            testing.time = time;
            testing.frames += 1;
            for (const callback of callbacks) callback(time);
        },
        refuseFailedGame() {
            const status = document.getElementById('status');
            if (status?.dataset.state === 'failed') throw new Error(status.textContent);
        },
        async decode(png) {
            const image = await createImageBitmap(new Blob([bytesOf(png)]), {colorSpaceConversion: 'none'});
            const {width, height} = image;
            const paper = new OffscreenCanvas(width, height).getContext('2d', {willReadFrequently: true});
            paper.drawImage(image, 0, 0);
            const bytes = paper.getImageData(0, 0, width, height).data;
            let text = '';
            for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
            return {width, height, text: btoa(text)};
        },
    };

    window.requestAnimationFrame = (callback) => {
        if (testing.manual) return waiting.push(callback);
        return requestFrame((time) => {
            testing.frames += time === testing.time ? 0 : 1;
            testing.time = time;
            callback(time);
        });
    };

    window.Module = {
        ...commandLine && {arguments: commandLine},
        print: (line) => testing.output.push(line),
        printErr: (line) => testing.errors.push(line),
        onExit: (status) => { testing.status = status; },
        preRun: [() => files.forEach(([name, bytes]) => window.FS.writeFile(name, bytesOf(bytes)))],
    };
}

module.exports = {instrumentPage};
