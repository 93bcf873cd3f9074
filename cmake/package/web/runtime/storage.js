// Files live in memory, so a save folder's are also kept in localStorage. That is synchronous, as IndexedDB is
// not: a write is stored, or has failed, when it returns. A file is an item with one character for each byte.
// Those under /saves belong to the game that they name, wherever its page moves. Others belong to the page.

/* global FS, Module, PATH_FS */

/** As the C library numbers them. libshmup/src/formats/file/open_file.hpp words the first two for players. */
const shmupErrno = {storageFull: 19, storageBlocked: 69, crossDevice: 75};

class ShmupStorage {
    constructor() {
        /** @type {Set<string>} The folders that are kept, each with a slash at its end. */
        this.folders = new Set();
        this.restoring = false;
    }

    /** @param {string} path */
    static keyOf(path) {
        return `shmup:${path.startsWith('/saves/') ? '' : location.pathname.replace(/index\.html$/, '')}:${path}`;
    }

    /** The file that an item holds, if it is one that this page may see. @param {string} key */
    static pathOf(key) {
        const path = key.slice(key.startsWith('shmup::') ? 'shmup::'.length : ShmupStorage.keyOf('').length);
        return ShmupStorage.keyOf(path) === key ? path : '';
    }

    static storedPaths() {
        try {
            return Object.keys(localStorage).map(ShmupStorage.pathOf).filter(Boolean);
        } catch (_) {
            return [];  // Storage is blocked. The first write reports it.
        }
    }

    start() {
        for (const path of ShmupStorage.storedPaths()) {
            if (!path.startsWith('/saves/')) this.keep(path.slice(0, path.lastIndexOf('/')));
        }
        // Another tab of the same game has saved.
        addEventListener('storage', ({key}) => key && this.kept(ShmupStorage.pathOf(key)) &&
                                               this.restore(ShmupStorage.pathOf(key)));
        this.watchFiles();
    }

    /** Brings back a folder's files, and stores them from now on. @param {string} folder */
    keep(folder) {
        folder = PATH_FS.resolve(folder).replace(/\/?$/, '/');
        if (this.folders.has(folder)) return;
        this.folders.add(folder);
        for (const path of ShmupStorage.storedPaths()) if (path.startsWith(folder)) this.restore(path);
    }

    /** The temporary files of `write_file` are stored only once they are renamed. @param {string} path */
    kept(path) {
        return !this.restoring && !/\/\.shmup-[\d-]+\.tmp$/.test(path) &&
               Array.from(this.folders).some((folder) => path.startsWith(folder));
    }

    /** @param {string} path */
    restore(path) {
        const text = localStorage.getItem(ShmupStorage.keyOf(path));
        this.restoring = true;
        try {
            FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
            if (text !== null) FS.writeFile(path, Uint8Array.from(text, (character) => character.charCodeAt(0)));
            else if (FS.analyzePath(path).exists) FS.unlink(path);
        } finally {
            this.restoring = false;
        }
    }

    /**
     * Stores or removes a file, if it is one that is kept. After a failure the item is as it was.
     * @param {string} path
     * @param {string | null} from The file that has the bytes.
     */
    store(path, from) {
        if (!this.kept(path)) return;
        const bytes = from === null ? new Uint8Array() : FS.readFile(from);
        let text = '';
        for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
        try {
            if (from === null) localStorage.removeItem(ShmupStorage.keyOf(path));
            else localStorage.setItem(ShmupStorage.keyOf(path), text);
        } catch (error) {
            const full = error instanceof DOMException && error.name === 'QuotaExceededError';
            throw new FS.ErrnoError(full ? shmupErrno.storageFull : shmupErrno.storageBlocked);
        }
    }

    watchFiles() {
        const {close, rename, unlink} = FS;
        FS.close = (stream) => {
            close(stream);
            const written = (stream.flags & 3) !== 0;  // O_WRONLY or O_RDWR.
            if (written && FS.analyzePath(stream.path).exists) this.store(stream.path, stream.path);
        };
        FS.unlink = (path) => {
            unlink(path);
            this.store(PATH_FS.resolve(path), null);
        };
        FS.rename = (oldPath, newPath) => {
            const [from, to] = [oldPath, newPath].map((path) => PATH_FS.resolve(path));
            if (from === to || !(this.kept(from) || this.kept(to))) return rename(oldPath, newPath);
            if (FS.isDir(FS.stat(from).mode)) throw new FS.ErrnoError(shmupErrno.crossDevice);
            this.store(to, from);
            rename(from, to);
            this.store(from, null);
        };
    }
}

const shmupStorage = new ShmupStorage();

// These run last to first, so the saves come after any files that the page adds.
Module.preRun = [() => {
    FS.mkdirTree('/game');
    FS.chdir('/game');
    if (typeof document !== 'undefined') shmupStorage.start();
}, ...[Module.preRun || []].flat()];
