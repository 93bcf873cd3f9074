/* global GL, Module, ShmupFullScreen, ShmupKeyboard, ShmupMouse, shmupLoop, shmupNoteFault, shmupRunFrame */
/* exported ShmupEvent, ShmupWindow */

/** As `BrowserEvent` in libshmup/src/app/web/browser.hpp. */
const ShmupEvent = {
    keyPress: 1, keyRepeat: 2, keyRelease: 3, mousePress: 4, mouseRelease: 5, letter: 6, wheel: 7, blur: 8, close: 9,
};

/** The game's window: a canvas with WebGL 2, and the events that wait for the next frame. */
class ShmupWindow {
    /**
     * Returns whether the browser has WebGL 2.
     * @param {string} title
     * @param {number} width In CSS pixels. The size is for a canvas that the page's style gives none.
     * @param {number} height
     * @param {boolean} fullScreenKeys
     */
    static open(title, width, height, fullScreenKeys) {
        if (typeof document === 'undefined') return false;
        /** @type {HTMLCanvasElement} */
        const canvas = Module.canvas || document.querySelector('canvas#canvas') ||
                       document.body.appendChild(document.createElement('canvas'));
        Module.canvas = canvas;
        const context = GL.createContext(canvas, {majorVersion: 2, alpha: false, antialias: false, depth: false});
        if (!context) {
            shmupNoteFault('This game needs WebGL 2, which this browser lacks or has switched off.');
            return false;
        }
        GL.makeContextCurrent(context);
        ShmupWindow.giveSize(canvas, width, height);
        if (!canvas.hasAttribute('tabindex')) canvas.tabIndex = 0;
        if (!document.title) document.title = title;
        Module.shmupWindow = new ShmupWindow(canvas, context, fullScreenKeys);
        return true;
    }

    /**
     * A side that has no size in CSS follows the drawing buffer, which follows it in turn, and would grow for ever.
     * @param {HTMLCanvasElement} canvas
     * @param {number} width
     * @param {number} height
     */
    static giveSize(canvas, width, height) {
        const [small, large] = [[1, 1], [2, 4]].map(([across, down]) => {
            canvas.width = across;
            canvas.height = down;
            return {width: canvas.clientWidth, height: canvas.clientHeight};
        });
        if (small.width === large.width && small.height === large.height) return;
        canvas.style.aspectRatio = `${width} / ${height}`;
        if (small.width !== large.width && small.height !== large.height) canvas.style.width = `${width}px`;
    }

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {number} context
     * @param {boolean} fullScreenKeys
     */
    constructor(canvas, context, fullScreenKeys) {
        this.canvas = canvas;
        this.context = context;
        this.fullScreenKeys = fullScreenKeys;
        /** @type {{kind: number, value: number}[]} */
        this.events = [];
        this.listeners = new AbortController();
        this.keyboard = new ShmupKeyboard(this);
        this.mouse = new ShmupMouse(this);
        this.fullScreen = new ShmupFullScreen(this);

        this.listen(window, 'blur', () => this.blur());
        this.listen(document, 'visibilitychange', () => document.hidden && this.blur());
        this.listen(document, 'focusin', () => this.hasKeys() || this.blur());
        // Leaving the page closes the window. No frame will follow, so the game runs now, and may save as it ends.
        this.listen(window, 'pagehide', (event) => {
            if (event.persisted) return;  // The browser keeps the page, to come back to.
            this.send(ShmupEvent.close, 0);
            shmupRunFrame(shmupLoop.time + 1);
        });
        this.listen(window, 'contextmenu', (event) => event.defaultPrevented || this.keyboard.releaseAll());
        this.listen(canvas, 'webglcontextlost', () => {
            shmupNoteFault('The browser has taken the graphics away from this game (the WebGL context was lost).');
            this.send(ShmupEvent.close, 0);
        });
    }

    close() {
        this.fullScreen.set(false);
        this.listeners.abort();
        GL.makeContextCurrent(0);
        GL.deleteContext(this.context);
        Reflect.deleteProperty(Module, 'shmupWindow');
    }

    /**
     * Listens until the window is closed.
     * @param {EventTarget} target
     * @param {string} type
     * @param {(event: any) => unknown} listener
     */
    listen(target, type, listener) {
        target.addEventListener(type, listener, {signal: this.listeners.signal, passive: false});
    }

    /**
     * @param {number} kind
     * @param {number} value
     */
    send(kind, value) {
        this.events.push({kind, value});
    }

    /** Whether keys are meant for the game, and not for a text field, a button or a link. */
    hasKeys() {
        return document.activeElement === this.canvas || document.activeElement === document.body;
    }

    focused() {
        return !document.hidden && document.hasFocus() && this.hasKeys();
    }

    blur() {
        this.keyboard.releaseAll();
        this.mouse.releaseAll();
        this.send(ShmupEvent.blur, 0);
    }

    /** Gives the drawing buffer one pixel for each of the screen's that the canvas covers. Returns its size. */
    fitBuffer() {
        const canvas = this.canvas;
        const [width, height] =
            [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
        // Setting a side clears the picture, even when it does not change.
        if (canvas.width !== width) canvas.width = width;
        if (canvas.height !== height) canvas.height = height;
        const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2'));
        return [gl.drawingBufferWidth, gl.drawingBufferHeight];
    }
}
