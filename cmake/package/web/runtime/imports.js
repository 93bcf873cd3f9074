// The functions that libshmup/src/app/web/browser.hpp declares. Emscripten copies each one's text into the
// program, beside the other files of this folder, which do the work.

/* global HEAPF32, HEAPF64, LibraryManager, Module, ShmupWindow, UTF8ToString, mergeInto, stringToUTF8 */
/* global shmupGamepad, shmupLoop, shmupStorage, shmupWaitForFrame */

/** @type {Record<string, string[] | ((...numbers: number[]) => unknown)>} */
const shmupImports = {
    shmup_web_open__deps: ['$GL'],
    shmup_web_open: function (title, width, height, fullScreenKeys) {
        return ShmupWindow.open(UTF8ToString(title), width, height, Boolean(fullScreenKeys));
    },
    shmup_web_is_open: function () {
        return Boolean(Module.shmupWindow);
    },
    shmup_web_close: function () {
        Module.shmupWindow.close();
    },
    shmup_web_set_title: function (title) {
        document.title = UTF8ToString(title);
    },
    shmup_web_fit_buffer: function (size) {
        HEAPF32.set(Module.shmupWindow.fitBuffer(), size >> 2);
    },
    shmup_web_canvas_size: function (size) {
        HEAPF32.set([Module.shmupWindow.canvas.clientWidth, Module.shmupWindow.canvas.clientHeight], size >> 2);
    },
    shmup_web_full_screen: function () {
        return Module.shmupWindow.fullScreen.wanted;
    },
    shmup_web_set_full_screen: function (full) {
        Module.shmupWindow.fullScreen.set(Boolean(full));
    },
    shmup_web_focused: function () {
        return Module.shmupWindow.focused();
    },

    shmup_web_wait_for_frame__deps: ['$Asyncify'],
    shmup_web_wait_for_frame: function () {
        shmupWaitForFrame();
        return shmupLoop.time;
    },
    shmup_web_throw_again: function () {
        throw shmupLoop.uncaught;
    },

    shmup_web_next_event: function (value) {
        const event = Module.shmupWindow.events.shift();
        if (!event) return 0;
        HEAPF64[value >> 3] = event.value;
        return event.kind;
    },
    shmup_web_mouse: function (share) {
        HEAPF32.set(Module.shmupWindow.mouse.share(), share >> 2);
    },
    shmup_web_claim_key: function (key) {
        Module.shmupWindow.keyboard.claimed.add(key);
    },
    shmup_web_key_character: function (key) {
        return Module.shmupWindow ? Module.shmupWindow.keyboard.character(key) : 0;
    },

    shmup_web_pad_name: function (index, name, room) {
        const pad = shmupGamepad(index);
        if (pad) stringToUTF8(pad.id, name, room);
        return Boolean(pad);
    },
    shmup_web_pad_is_standard: function (index) {
        const pad = shmupGamepad(index);
        return pad !== null && pad.mapping === 'standard';
    },
    shmup_web_pad_buttons: function (index, values, room) {
        const {buttons} = shmupGamepad(index) || {buttons: []};
        HEAPF32.set(buttons.slice(0, room).map((button) => button.value || Number(button.pressed)), values >> 2);
        return buttons.length;
    },
    shmup_web_pad_axes: function (index, values, room) {
        const {axes} = shmupGamepad(index) || {axes: []};
        HEAPF32.set(axes.slice(0, room), values >> 2);
        return axes.length;
    },

    shmup_web_keep_folder__deps: ['$FS', '$PATH_FS'],
    shmup_web_keep_folder: function (folder) {
        if (typeof document !== 'undefined') shmupStorage.keep(UTF8ToString(folder));
    },
};

mergeInto(LibraryManager.library, shmupImports);
