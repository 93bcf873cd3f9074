// The types of what Emscripten's runtime and the build give to the browser code.

interface GameModule {
    arguments?: string[];
    canvas?: HTMLCanvasElement;
    preRun?: ((game: GameModule) => void) | ((game: GameModule) => void)[];
    wasmBinary?: Uint8Array;
    print?: (line: string) => void;
    printErr?: (line: string) => void;
    onRuntimeInitialized?: (nothing?: unknown) => void;
    onExit?: (status: number) => void;
    onAbort?: (cause: unknown) => void;
    quit?: (status: number, thrown: unknown) => void;
    shmupWindow?: ShmupWindow;
    shmupFault?: string;
}

interface Window {
    Module?: GameModule;
}

/** As the program's imports see it: they are called only while its window is open. */
declare var Module: GameModule & {shmupWindow: ShmupWindow; _shmup_web_print_exception(): void};

interface SiteFile {
    name: string;
    size: number;
    version: string;
}
declare const shmupSite: {script: SiteFile; program: SiteFile; files: SiteFile};

interface Navigator {
    keyboard?: {getLayoutMap(): Promise<Map<string, string>>};
}

declare const ABORT: boolean;
declare const HEAPU8: Uint8Array;
declare const HEAP32: Int32Array;
declare const HEAPF32: Float32Array;
declare const HEAPF64: Float64Array;
declare class ExitStatus {}
declare function abort(cause: string): never;
declare function exit(status: number): void;
declare function err(line: string): void;
declare function UTF8ToString(address: number): string;
declare function stringToUTF8(text: string, address: number, room: number): void;
declare function mergeInto(library: object, functions: object): void;
declare const LibraryManager: {library: object};

declare const Asyncify: {
    handleSleep(start: (wake: () => void) => void): void;
    whenDone(): Promise<number>;
};

declare const GL: {
    createContext(canvas: HTMLCanvasElement, attributes: WebGLContextAttributes & {majorVersion: number}): number;
    makeContextCurrent(context: number): void;
    deleteContext(context: number): void;
};

declare const PATH_FS: {resolve(path: string): string};

declare const FS: {
    ErrnoError: new (errno: number) => Error;
    analyzePath(path: string): {exists: boolean};
    chdir(path: string): void;
    close: (stream: {path: string; flags: number}) => void;
    isDir(mode: number): boolean;
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array;
    rename: (from: string, to: string) => void;
    stat(path: string): {mode: number};
    unlink: (path: string) => void;
    writeFile(path: string, bytes: Uint8Array | string, options?: {canOwn: boolean}): void;
};
