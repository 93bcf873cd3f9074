/* exported shmupGamepad */

/**
 * The gamepad of that index, if one is connected. A browser lists it only once one of its buttons has been pressed.
 * @param {number} index
 */
function shmupGamepad(index) {
    try {
        const pad = navigator.getGamepads()[index];
        return pad && pad.connected ? pad : null;
    } catch (_) {
        return null;  // The page is in a frame that may not use gamepads.
    }
}
