// The controls of the view. The program in main.cpp calls `takeRequest` and then `show`, once a frame.

import {defaultChance} from './address.js';
import {byId, setText} from './dom.js';

/** @typedef {{kind: 'error' | 'fault', line: number, column: number, cause: string}} Problem */
/**
 * @typedef {{tick: number, goal: number, bullets: number, lasers: number, scripts: number, shipX: number,
 *     shipY: number, hasPattern: boolean, overflowed: boolean, stalled: boolean, slow: boolean,
 *     shotsDrawn: boolean, problems: Problem[]}} Report
 */
/** @typedef {{x: number, y: number}} Place */

const halfWidth = 240;
const halfHeight = 320;
const fiveSeconds = 300;
const shipStep = 20;

/** @param {Report} report */
function warningOf(report) {
    let pace = report.slow ? 'The pattern does too much in each tick to play at full speed.' : '';
    if (report.stalled) pace = `Stopped at tick ${report.tick}: the pattern's ticks take too long.`;
    if (report.overflowed) pace = `Stopped at tick ${report.tick}: the pattern asks for more than there is room for.`;
    return report.shotsDrawn ? pace : `${pace} The shots are hidden: they are too many or too large to draw.`.trim();
}

export class View {
    #field = byId('field', HTMLElement);
    #timeline = byId('timeline', HTMLInputElement);
    #rank = byId('rank', HTMLInputElement);
    #seed = byId('seed', HTMLInputElement);
    #speed = byId('speed', HTMLSelectElement);
    #length = byId('length', HTMLSelectElement);
    #hitboxes = byId('hitboxes', HTMLInputElement);
    #paused = false;
    #dragging = false;
    /** @type {Place} Where the ship is while the pointer is elsewhere. */
    #home = {x: 0, y: -240};
    /** @type {Place | null} */
    #pointer = null;
    /** @type {{text?: string, seek?: number, skip: number}} What is asked for only once. */
    #pending = {skip: 0};
    #chance = defaultChance;
    #onReport;

    /**
     * @param {string} table The shots, as TOML.
     * @param {{onReport: (report: Report) => void, onChance: () => void}} listeners
     */
    constructor(table, {onReport, onChance}) {
        this.table = table;
        this.#onReport = onReport;
        this.chance = defaultChance;
        for (const input of [this.#rank, this.#seed]) {
            input.addEventListener('input', () => {
                const seed = this.#seed.validity.valid ? this.#seed.valueAsNumber : this.#chance.seed;
                this.#chance = {rank: this.#rank.valueAsNumber, seed};
                setText('rank-value', this.#chance.rank.toFixed(2));
                onChance();
            });
        }
        byId('pause', HTMLElement).addEventListener('click', () => this.#setPaused(!this.#paused));
        byId('restart', HTMLElement).addEventListener('click', () => this.restart());
        byId('step-back', HTMLElement).addEventListener('click', () => this.#step(-1));
        byId('step-on', HTMLElement).addEventListener('click', () => this.#step(1));
        this.#length.addEventListener('change', () => (this.#timeline.max = this.#length.value));
        this.#timeline.addEventListener('input', () => this.#seek(this.#timeline.valueAsNumber));
        this.#timeline.addEventListener('pointerdown', () => (this.#dragging = true));
        for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => (this.#dragging = false));

        this.#field.addEventListener('pointermove', (event) => (this.#pointer = this.#placeOf(event)));
        this.#field.addEventListener('pointerleave', () => (this.#pointer = null));
        this.#field.addEventListener('click', (event) => (this.#home = this.#placeOf(event)));
        this.#field.addEventListener('keydown', (event) => this.#onKey(event));
    }

    get chance() {
        return this.#chance;
    }

    set chance({rank, seed}) {
        this.#chance = {rank, seed};
        this.#rank.valueAsNumber = rank;
        this.#seed.valueAsNumber = seed;
        setText('rank-value', rank.toFixed(2));
    }

    /** @param {string} text The next report is of this text. */
    play(text) {
        this.#pending.text = text;
    }

    restart() {
        this.#seek(0);
        this.#setPaused(false);
    }

    takeRequest() {
        const once = this.#pending;
        this.#pending = {skip: 0};
        const target = this.#pointer ?? this.#home;
        return {
            ...once, ...this.#chance, paused: this.#paused || this.#dragging, speed: Number(this.#speed.value),
            length: Number(this.#length.value), hitboxes: this.#hitboxes.checked, targetX: target.x, targetY: target.y,
        };
    }

    /** @param {Report} report */
    show(report) {
        if (!this.#dragging) this.#timeline.valueAsNumber = report.goal;
        for (const figure of /** @type {const} */ (['tick', 'bullets', 'lasers', 'scripts'])) setText(figure, report[figure]);
        setText('ship', `${Math.round(report.shipX)}, ${Math.round(report.shipY)}`);
        setText('warning', warningOf(report));
        this.#onReport(report);
    }

    /** @param {boolean} paused */
    #setPaused(paused) {
        this.#paused = paused;
        setText('pause', paused ? 'Play' : 'Pause');
    }

    /** @param {number} tick */
    #seek(tick) {
        Object.assign(this.#pending, {seek: tick, skip: 0});
    }

    /** @param {number} ticks */
    #step(ticks) {
        this.#setPaused(true);
        this.#pending.skip += ticks;
    }

    /** @param {MouseEvent} event */
    #placeOf(event) {
        const box = this.#field.getBoundingClientRect();
        return {
            x: halfWidth * (2 * (event.clientX - box.left) / box.width - 1),
            y: halfHeight * (1 - 2 * (event.clientY - box.top) / box.height),
        };
    }

    /**
     * @param {number} right
     * @param {number} up
     */
    #moveHome(right, up) {
        this.#pointer = null;
        this.#home = {
            x: Math.min(Math.max(this.#home.x + shipStep * right, -halfWidth), halfWidth),
            y: Math.min(Math.max(this.#home.y + shipStep * up, -halfHeight), halfHeight),
        };
    }

    /** @param {KeyboardEvent} event The keys are those of the desktop's viewer. */
    #onKey(event) {
        /** @type {(input: HTMLInputElement, steps: number) => void} */
        const turn = (input, steps) => {
            input.stepUp(steps);
            input.dispatchEvent(new Event('input'));
        };
        /** @type {(notches: number) => void} */
        const changeSpeed = (notches) => {
            this.#speed.selectedIndex = Math.min(Math.max(this.#speed.selectedIndex + notches, 0), this.#speed.length - 1);
        };
        /** @type {Record<string, (() => unknown) | undefined>} */
        const actions = {
            ' ': () => this.#setPaused(!this.#paused),
            ',': () => this.#step(-1),
            '.': () => this.#step(1),
            '[': () => turn(this.#rank, -10),
            ']': () => turn(this.#rank, 10),
            's': () => turn(this.#seed, 1),
            'h': () => this.#hitboxes.click(),
            'home': () => this.#seek(0),
            'end': () => this.#seek(Number(this.#length.value)),
            'arrowleft': () => (event.shiftKey ? this.#moveHome(-1, 0) : (this.#pending.skip -= fiveSeconds)),
            'arrowright': () => (event.shiftKey ? this.#moveHome(1, 0) : (this.#pending.skip += fiveSeconds)),
            'arrowdown': () => (event.shiftKey ? this.#moveHome(0, -1) : changeSpeed(-1)),
            'arrowup': () => (event.shiftKey ? this.#moveHome(0, 1) : changeSpeed(1)),
        };
        // Many keyboards need AltGr for brackets, which Windows reports as Ctrl and Alt.
        const shortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState('AltGraph');
        const action = actions[event.key.toLowerCase()];
        if (!action || shortcut || event.target !== this.#field) return;
        event.preventDefault();
        action();
    }
}
