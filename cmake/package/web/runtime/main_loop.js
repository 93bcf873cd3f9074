// A game's own loop never returns to the browser. Asyncify lets it: `shmupWaitForFrame` unwinds the stack,
// and the next animation frame rewinds it. So `main` ends, or fails, inside one of those frames.

/* global ABORT, Asyncify, ExitStatus, Module, abort, err, exit */
/* exported shmupNoteFault, shmupWaitForFrame */

const shmupLoop = {
    /** When the latest frame began, in seconds. */
    time: 0,
    awaitsEnd: false,
    /** @type {unknown} The C++ exception that has left `main`. */
    uncaught: null,
};

/**
 * Says why the game cannot run, for the page to show.
 * @param {string} text
 */
function shmupNoteFault(text) {
    Module.shmupFault = text;
    err(text);
}

/** @param {unknown} thrown What has left `main`: an exit, a trap, or the address of a C++ exception. */
function shmupStop(thrown) {
    if (thrown instanceof ExitStatus || thrown === 'unwind' || ABORT) return;
    shmupLoop.uncaught = thrown;
    if (typeof thrown === 'number') Module._shmup_web_print_exception();
    abort(typeof thrown === 'number' ? '' : String(thrown));
}

Module.quit = (_, thrown) => {
    shmupStop(thrown);
    throw thrown;
};

function shmupWaitForFrame() {
    Asyncify.handleSleep((wake) => requestAnimationFrame((milliseconds) => {
        if (!shmupLoop.awaitsEnd) Asyncify.whenDone().then((status) => exit(status)).catch(shmupStop);
        shmupLoop.awaitsEnd = true;
        shmupLoop.time = milliseconds / 1000;
        try {
            wake();
        } catch (thrown) {
            shmupStop(thrown);
        }
    }));
}
