// A game's own loop never returns to the browser. Asyncify lets it: `shmupWaitForFrame` unwinds the stack,
// and the next animation frame rewinds it. So `main` ends, or fails, inside one of those frames.

/* global ABORT, Asyncify, ExitStatus, Module, abort, err, exit */
/* exported shmupNoteFault, shmupRunFrame, shmupWaitForFrame */

const shmupLoop = {
    /** When the latest frame began, in seconds. */
    time: 0,
    /** @type {(() => void) | null} Resumes the game, while it waits. */
    wake: null,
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

/** Runs the game until it waits again, if it is waiting. @param {number} time */
function shmupRunFrame(time) {
    const wake = shmupLoop.wake;
    if (!wake) return;
    if (!shmupLoop.awaitsEnd) Asyncify.whenDone().then((status) => exit(status)).catch(shmupStop);
    Object.assign(shmupLoop, {time, wake: null, awaitsEnd: true});
    try {
        wake();
    } catch (thrown) {
        shmupStop(thrown);
    }
}

function shmupWaitForFrame() {
    Asyncify.handleSleep((wake) => {
        shmupLoop.wake = wake;
        requestAnimationFrame((milliseconds) => shmupRunFrame(milliseconds / 1000));
    });
}
