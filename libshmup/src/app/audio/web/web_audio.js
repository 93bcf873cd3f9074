// Plays the library's sources through Web Audio. The build puts this file inside a C++ macro, which joins its
// lines: every statement needs its semicolon. Emscripten's own OpenAL is not used, since it clicks between the
// blocks of a stream, cannot pan stereo, and lets sounds pile up until the first key.

/** The page's one context. It runs from the first click or key, and only while the page is shown. */
class ShmupSpeakers {
    /** @param {() => boolean} ended Whether the program has ended. */
    constructor(ended) {
        this.context = new AudioContext();
        this.ended = ended;
        this.touched = false;
        this.wanted = false;
        this.resumedAt = 0;
        // The limiter turns a loud moment down, so that it is not clipped. It adds a gain of its own.
        const limiter = new DynamicsCompressorNode(this.context, { threshold: -1, knee: 0, ratio: 20, attack: 0 });
        this.input = new GainNode(this.context, { gain: 0.936 });
        this.input.connect(limiter).connect(this.context.destination);

        const touch = () => {
            this.touched = true;
            this.update(true);
        };
        for (const type of ['keydown', 'pointerdown', 'pointerup', 'touchend']) addEventListener(type, touch, true);
        document.addEventListener('visibilitychange', () => this.update(true));
        // A gamepad's button and the program's end send no event.
        setInterval(() => this.update(false), 250);
        this.update(true);
    }

    /** @param {boolean} insist Whether to ask again for what the browser may have refused. */
    update(insist) {
        // Where the browser says so, go by it: it does not count every key.
        const allowed = navigator.userActivation ? navigator.userActivation.hasBeenActive : this.touched;
        const wanted = allowed && !document.hidden && !this.ended();
        if (wanted === this.wanted && !insist) return;
        this.wanted = wanted;
        if (wanted) this.resumedAt = performance.now();
        (wanted ? this.context.resume() : this.context.suspend()).catch(() => {});
    }

    /** Resuming takes a moment, and the sound of the key that caused it is still wanted. */
    suspended() {
        return !this.wanted || (this.context.state !== 'running' && performance.now() - this.resumedAt > 500);
    }
}

/** One start of one source: a whole sound, or a stream. */
class ShmupPlayback {
    /** @param {AudioNode} output */
    constructor(output) {
        this.context = output.context;
        this.gain = new GainNode(this.context);
        this.panner = new StereoPannerNode(this.context);
        this.gain.connect(this.panner).connect(output);
        /** @type {Set<AudioBufferSourceNode>} */
        this.nodes = new Set();
        /** @type {AudioBufferSourceNode | null} */
        this.whole = null;
        // The context's frame at which a stream's next block begins.
        this.nextFrame = 0;
        // The last sample of each channel so far, and where the next output lies after it, in the stream's frames.
        this.last = [0, 0];
        this.phase = 1;
    }

    /** @param {AudioBuffer} buffer */
    node(buffer) {
        const node = new AudioBufferSourceNode(this.context, { buffer });
        node.connect(this.gain);
        node.onended = () => this.nodes.delete(node);
        this.nodes.add(node);
        return node;
    }

    /**
     * A browser resamples each buffer by itself, which clicks at the joins. So a stream is brought to the
     * context's rate here, as one signal, and each block starts on a whole frame.
     * @param {AudioBuffer} block
     * @param {number} skipped How many of its frames to leave out.
     */
    append(block, skipped) {
        const rate = this.context.sampleRate;
        const step = block.sampleRate / rate;
        const frames = block.length - skipped;
        const length = Math.max(Math.ceil((frames - this.phase) / step), 0);
        const buffer = this.context.createBuffer(block.numberOfChannels, Math.max(length, 1), rate);
        for (let channel = 0; channel < block.numberOfChannels; ++channel) {
            const from = block.getChannelData(channel).subarray(skipped);
            const to = buffer.getChannelData(channel);
            for (let frame = 0; frame < length; ++frame) {
                const place = this.phase + frame * step;
                const after = Math.min(Math.floor(place), frames - 1);
                const before = after > 0 ? from[after - 1] : this.last[channel];
                to[frame] = before + (from[after] - before) * (place - after);
            }
            this.last[channel] = from[frames - 1];
        }
        if (length > 0) this.node(buffer).start(this.nextFrame / rate);
        this.nextFrame += length;
        this.phase += length * step - frames;
    }

    stop() {
        for (const node of this.nodes) node.stop();
        this.panner.disconnect();
    }
}

/** The buffers and sources of one `Audio`. */
class ShmupMixer {
    /** @param {ShmupSpeakers} speakers */
    constructor(speakers) {
        this.context = speakers.context;
        this.master = new GainNode(this.context);
        this.master.connect(speakers.input);
        /** @type {Record<number, AudioBuffer>} */
        this.buffers = {};
        /** @type {Record<number, ShmupPlayback>} */
        this.sources = {};
    }

    /** @type {(id: number, samples: Int16Array, channels: number, rate: number) => boolean} */
    add(id, samples, channels, rate) {
        try {
            this.buffers[id] = this.context.createBuffer(channels, samples.length / channels, rate);
        } catch (error) {
            if (error instanceof DOMException || error instanceof RangeError) return false;
            throw error;
        }
        for (let channel = 0; channel < channels; ++channel) {
            const to = this.buffers[id].getChannelData(channel);
            for (let frame = 0; frame < to.length; ++frame) to[frame] = samples[frame * channels + channel] / 32768;
        }
        return true;
    }

    /**
     * Makes a source ready for `play` or `stream`.
     * @type {(index: number, volume: number, pan: number) => void}
     */
    begin(index, volume, pan) {
        this.stop(index);
        const playback = new ShmupPlayback(this.master);
        playback.gain.gain.value = volume;
        playback.panner.pan.value = pan;
        this.sources[index] = playback;
    }

    /**
     * Plays a whole sound. Its places are in frames.
     * @type {(index: number, id: number, first: number, start: number, end: number, pitch: number,
     *         loop: boolean) => void}
     */
    play(index, id, first, start, end, pitch, loop) {
        const rate = this.buffers[id].sampleRate;
        const node = this.sources[index].node(this.buffers[id]);
        Object.assign(node, { loop, loopStart: start / rate, loopEnd: end / rate });
        node.playbackRate.value = pitch;
        node.start(0, first / rate);
        this.sources[index].whole = node;
    }

    /** @type {(index: number, delay: number) => void} */
    stream(index, delay) {
        this.sources[index].nextFrame = Math.round((this.context.currentTime + delay) * this.context.sampleRate);
    }

    /** @type {(index: number, id: number, skipped: number) => void} */
    append(index, id, skipped) {
        if (index in this.sources) this.sources[index].append(this.buffers[id], skipped);
    }

    /** @param {number} gain */
    setGain(gain) {
        // With nothing playing there is no click to avoid, and a muted game must not leak its first sound.
        if (Object.keys(this.sources).length > 0) return this.ease(this.master.gain, gain);
        this.master.gain.cancelScheduledValues(0);
        this.master.gain.value = gain;
    }

    /** @type {(index: number, volume: number, pan: number, pitch: number, loop: boolean) => void} */
    change(index, volume, pan, pitch, loop) {
        const playback = this.sources[index];
        if (!playback) return;
        this.ease(playback.gain.gain, volume);
        this.ease(playback.panner.pan, pan);
        if (!playback.whole) return;
        playback.whole.playbackRate.value = pitch;
        playback.whole.loop = loop;
    }

    /** @type {(parameter: AudioParam, value: number) => void} */
    ease(parameter, value) {
        parameter.cancelScheduledValues(this.context.currentTime);
        if (this.context.state === 'running') parameter.setTargetAtTime(value, this.context.currentTime, 0.003);
        else parameter.value = value;
    }

    /** @param {number} index */
    stop(index) {
        if (index in this.sources) this.sources[index].stop();
        delete this.sources[index];
    }

    close() {
        for (const playback of Object.values(this.sources)) playback.stop();
        this.master.disconnect();
    }
}

/** @type {(ended: () => boolean) => {speakers: ShmupSpeakers, mixers: Record<number, ShmupMixer>, open: Function}} */
// eslint-disable-next-line no-unused-vars -- web_audio_output.cpp calls it.
function startShmupSound(ended) {
    const speakers = new ShmupSpeakers(ended);
    return { speakers, mixers: {}, open: () => new ShmupMixer(speakers) };
}
