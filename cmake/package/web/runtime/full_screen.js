/* exported ShmupFullScreen */

/** A browser goes full screen only just after a key or a click, so a request at another time waits for one. */
class ShmupFullScreen {
    /** @param {ShmupWindow} owner */
    constructor(owner) {
        this.canvas = owner.canvas;
        /** Whether the canvas fills the screen, or will at the next key or click. */
        this.wanted = false;

        owner.listen(document, 'fullscreenchange', () => {
            // The Escape that ends it never reaches the game, which the player may have meant to pause.
            if (this.wanted && !this.active()) owner.blur();
            this.wanted = this.active();
        });
        owner.listen(window, 'keydown', () => owner.hasKeys() && this.apply());
        owner.listen(owner.canvas, 'mouseup', () => this.apply());
    }

    active() {
        return document.fullscreenElement === this.canvas;
    }

    /** @param {boolean} full */
    set(full) {
        this.wanted = full && Boolean(document.fullscreenEnabled);
        this.apply();
    }

    apply() {
        if (this.wanted === this.active()) return;
        if (!this.wanted) {
            document.exitFullscreen().catch(() => {});
        } else if (!navigator.userActivation || navigator.userActivation.isActive) {
            this.canvas.requestFullscreen().catch(() => {});
        }
    }
}
