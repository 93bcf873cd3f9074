// Whatever is typed is kept as a draft, at every key, so that nothing that replaces the editor's text loses it.
// Each draft has its own entry in the browser's storage, so that two tabs do not overwrite each other's.

/** @typedef {{key: string, title: string, time: number, text: string}} Draft */

const prefix = 'shmup-lab.draft.';
const mostDrafts = 20;

/** @returns {Draft[]} */
function storedDrafts() {
    try {
        return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => {
            const {title, time, text} = JSON.parse(localStorage[key]);
            return {key, title: String(title), time: Number(time), text: String(text)};
        });
    } catch {
        return [];
    }
}

export class Drafts {
    /** @type {Map<string, Draft>} Those that the storage refused, which last only as long as the page. */
    #unstored = new Map();

    /** The latest comes first. */
    list() {
        const stored = storedDrafts().filter((draft) => !this.#unstored.has(draft.key));
        return [...stored, ...this.#unstored.values()].sort((a, b) => b.time - a.time);
    }

    allStored() {
        return this.#unstored.size === 0;
    }

    /**
     * Starts a draft, and drops the oldest if there are too many.
     * @param {string} title
     * @param {string} text
     */
    add(title, text) {
        for (const {key} of this.list().slice(mostDrafts - 1)) {
            if (!this.#unstored.delete(key)) localStorage.removeItem(key);
        }
        return this.save({key: prefix + Math.random().toString(36).slice(2), title, time: 0, text}, text);
    }

    /**
     * @param {Draft} draft
     * @param {string} text
     * @returns {Draft}
     */
    save({key, title}, text) {
        const draft = {key, title, time: Date.now(), text};
        try {
            localStorage.setItem(key, JSON.stringify(draft));
            this.#unstored.delete(key);
        } catch {
            this.#unstored.set(key, draft);
        }
        return draft;
    }
}
