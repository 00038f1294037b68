// Times face-api.js on wasm: faceapi.cjs MODULES FRAMES.rgb. Prints the mean milliseconds a frame, and the faces found.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const [modules, file] = process.argv.slice(2);
const faceapi = require(join(modules, "@vladmandic/face-api/dist/face-api.node-wasm.js"));
const [WIDTH, HEIGHT] = [640, 480];

async function main() {
  await faceapi.tf.setBackend("wasm");
  const models = join(modules, "@vladmandic/face-api/model");
  await faceapi.nets.tinyFaceDetector.loadFromDisk(models);
  await faceapi.nets.faceExpressionNet.loadFromDisk(models);
  const options = new faceapi.TinyFaceDetectorOptions({ inputSize: 192 }); // as facebridge's search; its default of 416 is slower
  const [pixels, size, times] = [readFileSync(file), 3 * WIDTH * HEIGHT, []];
  let faces = 0;
  for (let at = 0; at < pixels.length; at += size) {
    const start = performance.now();
    const picture = faceapi.tf.tensor3d(pixels.subarray(at, at + size), [HEIGHT, WIDTH, 3]);
    if (await faceapi.detectSingleFace(picture, options).withFaceExpressions()) faces++;
    picture.dispose();
    times.push(performance.now() - start);
  }
  const warm = times.slice(5);
  console.log(warm.reduce((sum, time) => sum + time) / warm.length, faces);
}

main();
