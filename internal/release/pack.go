package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
)

// pack writes the files as the archive that is usual on the target. The path
// gains the archive's extension.
func pack(t target, files fs.FS, path string) (file string, sum [sha256.Size]byte, err error) {
	var archive bytes.Buffer
	if t.os == "windows" {
		w := zip.NewWriter(&archive)
		file, err = path+".zip", errors.Join(w.AddFS(files), w.Close())
	} else {
		compressor := gzip.NewWriter(&archive)
		w := tar.NewWriter(compressor)
		file, err = path+".tar.gz", errors.Join(w.AddFS(files), w.Close(), compressor.Close())
	}
	if err != nil {
		return "", sum, err
	}
	return file, sha256.Sum256(archive.Bytes()), os.WriteFile(file, archive.Bytes(), 0o644)
}
