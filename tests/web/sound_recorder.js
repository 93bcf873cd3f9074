'use strict';

/** Runs in the page. Whatever is connected to the speakers is also recorded, in `window.recording`. */
function recordSound() {
    const recording = window.recording = {ready: false, left: [], right: []};
    const processor = `registerProcessor('recorder', class extends AudioWorkletProcessor {
        process([channels]) {
            this.port.postMessage(channels.length > 0 ? channels : [new Float32Array(128), new Float32Array(128)]);
            return true;
        }
    });`;

    async function record(node) {
        recording.context = node.context;
        await node.context.audioWorklet.addModule(URL.createObjectURL(new Blob([processor], {type: 'text/javascript'})));
        const recorder = new window.AudioWorkletNode(
            node.context, 'recorder', {numberOfOutputs: 0, channelCount: 2, channelCountMode: 'explicit'});
        recorder.port.onmessage = ({data: [left, right]}) => {
            recording.left.push(...left);
            recording.right.push(...right);
        };
        node.connect(recorder);
        recording.ready = true;
    }

    const connect = window.AudioNode.prototype.connect;
    window.AudioNode.prototype.connect = function (target, ...rest) {
        if (target === this.context.destination) record(this);
        return connect.call(this, target, ...rest);
    };
}

module.exports = {recordSound};
