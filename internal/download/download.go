// Package download saves attachments, whose names and contents a stranger chose.
package download

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"gskim/search/mailtext"
)

const (
	// maxNameBytes leaves room for a number under the usual limit of 255.
	maxNameBytes      = 200
	maxExtensionBytes = 16
)

// Save writes data to a new file in dir, which it makes if missing, and returns
// the file's path. The name is made safe on every system, and numbered like
// "invoice (2).pdf" if it is taken. Nothing is ever overwritten.
func Save(dir, filename string, data []byte) (path string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("cannot make the folder for attachments, so choose another: %w", err)
	}
	stem, extension := safeName(filename)
	path = filepath.Join(dir, stem+extension)
	for number := 2; ; number++ {
		// O_EXCL also refuses to follow a link that has the name.
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			path = filepath.Join(dir, fmt.Sprintf("%s (%d)%s", stem, number, extension))
			continue
		}
		if err != nil {
			return "", fmt.Errorf("cannot save the attachment, so choose another folder: %w", err)
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", fmt.Errorf("cannot save the attachment; is the disk full? %w", errors.Join(err, os.Remove(path)))
		}
		return path, nil
	}
}

// safeName gives a base name that is not hidden, cannot pass for a flag, and is
// allowed on Windows too.
func safeName(filename string) (stem, extension string) {
	name := mailtext.Line(filename)
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name)
	name = strings.TrimRight(strings.TrimLeft(name, ".- "), ". ")
	if extension = filepath.Ext(name); len(extension) > maxExtensionBytes {
		extension = ""
	}
	stem = strings.TrimSuffix(name, extension)
	if limit := maxNameBytes - len(extension); len(stem) > limit {
		// Cutting must not bring another extension to the end.
		stem = strings.ReplaceAll(strings.TrimSpace(strings.ToValidUTF8(stem[:limit], "")), ".", "_")
	}
	switch {
	case stem == "":
		stem = "attachment"
	case isDevice(stem):
		stem = "_" + stem
	}
	return stem, extension
}

// isDevice reports whether Windows takes the name for a device.
func isDevice(stem string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(stem), ".")
	switch name = strings.TrimSpace(name); name {
	case "CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$":
		return true
	}
	port := strings.HasPrefix(name, "COM") || strings.HasPrefix(name, "LPT")
	return port && utf8.RuneCountInString(name) == 4 && strings.ContainsAny(name[3:], "0123456789¹²³")
}

// Openable reports whether a file may be handed to the system's viewer: only a
// PDF, a raster image or plain text. Some systems choose the viewer by name and
// some by content, so both must say so.
func Openable(filename string, data []byte) bool {
	_, extension := safeName(filename)
	content := http.DetectContentType(data)
	switch strings.ToLower(extension) {
	case ".pdf":
		return content == "application/pdf"
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp":
		return strings.HasPrefix(content, "image/")
	case ".txt", ".log":
		start := strings.TrimLeft(string(data[:min(len(data), 512)]), "\ufeff \t\r\n")
		runnable := strings.HasPrefix(start, "#!") || strings.HasPrefix(start, "<") || strings.Contains(start, "[Desktop Entry]")
		return strings.HasPrefix(content, "text/plain") && !runnable
	}
	return false
}
