/* global ShmupEvent */
/* exported ShmupKeyboard */

/** The names that the DOM gives to places on the keyboard, in the order of `shmup::Key`. */
const shmupKeyCodes = [
    ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => `Key${letter}`),
    ...Array.from('0123456789', (digit) => `Digit${digit}`),
    ...Array.from({length: 12}, (_, index) => `F${index + 1}`),
    ...Array.from('0123456789', (digit) => `Numpad${digit}`),
    'NumpadDecimal', 'NumpadDivide', 'NumpadMultiply', 'NumpadSubtract', 'NumpadAdd', 'NumpadEnter',
    'Escape', 'Enter', 'Tab', 'Backspace', 'Insert', 'Delete', 'ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp',
    'PageUp', 'PageDown', 'Home', 'End',
    'ShiftLeft', 'ControlLeft', 'AltLeft', 'MetaLeft', 'ShiftRight', 'ControlRight', 'AltRight', 'MetaRight',
    'Space', 'Quote', 'Comma', 'Minus', 'Period', 'Slash', 'Semicolon', 'Equal',
    'BracketLeft', 'Backslash', 'BracketRight', 'Backquote', 'CapsLock', 'Pause',
];

/** Turns the keys that are pressed while the game has the focus into its events. */
class ShmupKeyboard {
    /** @param {ShmupWindow} owner */
    constructor(owner) {
        this.owner = owner;
        /** @type {Set<number>} */
        this.down = new Set();
        /** @type {Set<number>} The keys that the game has asked about. */
        this.claimed = new Set();
        /** @type {Map<string, string>} What each key types in the player's layout, as far as is known. */
        this.characters = new Map();

        owner.listen(window, 'keydown', (event) => this.press(event));
        owner.listen(window, 'keyup', (event) => this.release(event));
        // Only Chromium tells the layout. Elsewhere it is learnt from the keys as they are pressed.
        if (navigator.keyboard) {
            navigator.keyboard.getLayoutMap().then(
                (layout) => layout.forEach((character, code) => this.characters.set(code, character)), () => {});
        }
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        if (!this.owner.hasKeys()) return;
        const switches = event.code === 'F11' || (event.code === 'Enter' && event.altKey);
        if (switches && this.owner.fullScreenKeys) {
            event.preventDefault();
            if (!event.repeat) this.owner.fullScreen.set(!this.owner.fullScreen.wanted);
            return;
        }
        const key = shmupKeyCodes.indexOf(event.code);
        const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'));
        if (key >= 0) {
            this.owner.send(this.down.has(key) ? ShmupEvent.keyRepeat : ShmupEvent.keyPress, key);
            this.down.add(key);
            if (!this.belongsToBrowser(event, key, shortcut)) event.preventDefault();
        }
        if (shortcut || Array.from(event.key).length !== 1) return;
        this.owner.send(ShmupEvent.letter, event.key.codePointAt(0) || 0);
        if (!event.shiftKey && !event.getModifierState('AltGraph')) this.characters.set(event.code, event.key);
    }

    /**
     * Shortcuts stay the browser's, and so do Tab and the function keys unless the game uses them.
     * @param {KeyboardEvent} event
     * @param {number} key
     * @param {boolean} shortcut
     */
    belongsToBrowser(event, key, shortcut) {
        if (!shortcut) return /^(Tab|F\d+)$/.test(event.code) && !this.claimed.has(key);
        // Control is a common fire key, and with these it would only scroll.
        return event.altKey || event.metaKey || !/^(Arrow|Space)/.test(event.code);
    }

    /** @param {KeyboardEvent} event */
    release(event) {
        // Windows reports one release for the two Shift keys.
        const codes = event.key === 'Shift' && !event.shiftKey ? ['ShiftLeft', 'ShiftRight'] : [];
        for (const key of [event.code, ...codes].map((code) => shmupKeyCodes.indexOf(code)))
            if (this.down.delete(key)) this.owner.send(ShmupEvent.keyRelease, key);
        // macOS reports no release of a key while Command is held.
        if (event.key === 'Meta') this.releaseAll();
    }

    releaseAll() {
        for (const key of this.down) this.owner.send(ShmupEvent.keyRelease, key);
        this.down.clear();
    }

    /**
     * The code point that a key types, or 0.
     * @param {number} key
     */
    character(key) {
        const code = shmupKeyCodes[key] || '';
        return /^(Numpad|Space)/.test(code) ? 0 : (this.characters.get(code) || '').codePointAt(0) || 0;
    }
}
