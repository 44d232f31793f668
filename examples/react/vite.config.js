// Needed only while the package is a link to this repository: Vite serves no file from outside the project unasked.
export default { server: { fs: { allow: [".", "../../dist/lib"] } } };
