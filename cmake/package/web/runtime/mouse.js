/* global ShmupEvent */
/* exported ShmupMouse */

/** The pointer, and the buttons and wheel that are used over the canvas. */
class ShmupMouse {
    /** @param {ShmupWindow} owner */
    constructor(owner) {
        this.owner = owner;
        /** In CSS pixels, from the top left of the browser's viewport. */
        this.position = {x: 0, y: 0};
        /** @type {Set<number>} */
        this.down = new Set();

        // A drag that leaves the canvas goes on, so the window is asked for moves and releases.
        owner.listen(window, 'mousemove', (event) => this.move(event));
        owner.listen(owner.canvas, 'mousedown', (event) => this.press(event));
        owner.listen(window, 'mouseup', (event) => this.release(ShmupMouse.buttonOf(event)));
        owner.listen(owner.canvas, 'contextmenu', (event) => event.preventDefault());
        owner.listen(owner.canvas, 'wheel', (event) => this.turn(event));
    }

    /**
     * As in `shmup::MouseButton`, or -1.
     * @param {MouseEvent} event
     */
    static buttonOf(event) {
        return [0, 2, 1].indexOf(event.button);
    }

    /** @param {MouseEvent} event */
    move(event) {
        this.position = {x: event.clientX, y: event.clientY};
        // A release outside the page may never be reported.
        for (const button of this.down) if (!(event.buttons & (1 << button))) this.release(button);
    }

    /** @param {MouseEvent} event */
    press(event) {
        const button = ShmupMouse.buttonOf(event);
        if (button < 0) return;
        event.preventDefault();  // Dragging would select text, and the middle button would scroll.
        this.owner.canvas.focus({preventScroll: true});
        this.move(event);
        this.down.add(button);
        this.owner.send(ShmupEvent.mousePress, button);
    }

    /** @param {number} button */
    release(button) {
        if (this.down.delete(button)) this.owner.send(ShmupEvent.mouseRelease, button);
    }

    releaseAll() {
        for (const button of this.down) this.release(button);
    }

    /** @param {WheelEvent} event */
    turn(event) {
        if (event.ctrlKey || !this.owner.hasKeys()) return;  // The player zooms or scrolls the page.
        event.preventDefault();
        const perNotch = [100, 3, 1][event.deltaMode];  // Pixels, lines or pages.
        this.owner.send(ShmupEvent.wheel, -event.deltaY / perNotch);
    }

    /** The pointer's position as fractions of the canvas, from its bottom left. */
    share() {
        const canvas = this.owner.canvas;
        const box = canvas.getBoundingClientRect();
        const width = Math.max(box.width - 2 * canvas.clientLeft, 1);
        const height = Math.max(box.height - 2 * canvas.clientTop, 1);
        return [(this.position.x - box.left - canvas.clientLeft) / width,
                1 - (this.position.y - box.top - canvas.clientTop) / height];
    }
}
