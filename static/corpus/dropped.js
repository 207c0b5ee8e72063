// The files in a drop or a file dialog, each as {file, path}, with folders opened.

export function chosenFiles(files) {
  return [...files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));
}

export async function droppedFiles(transfer) {
  // The browser empties the transfer when the event ends, so everything is taken before the first await.
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return chosenFiles(transfer.files);
  return (await Promise.all(entries.map(filesIn))).flat();
}

async function filesIn(entry) {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return [{ file: await new Promise((...callbacks) => entry.file(...callbacks)), path }];
    const reader = entry.createReader();
    const found = [];
    // Each call gives at most a hundred entries.
    for (let some; (some = await new Promise((...callbacks) => reader.readEntries(...callbacks))).length; ) {
      found.push(...(await Promise.all(some.map(filesIn))));
    }
    return found.flat();
  } catch {
    return [{ file: null, path }];
  }
}
