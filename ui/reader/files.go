package reader

import (
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/keymap"
	"gskim/ui/theme"
)

// Link is a target that is safe to open, and the words that lead to it.
type Link = mailtext.Link

// Links lists each link of a thread once, from both the HTML and the plain
// parts. Those of the message first come first, then the newest.
func Links(thread mail.Thread, first mail.MessageID) []Link {
	var links []Link
	seen := map[string]bool{}
	for _, message := range withBodies(thread, first) {
		for _, link := range mailtext.Links(*message.Body) {
			if !seen[link.URL] {
				seen[link.URL] = true
				links = append(links, link)
			}
		}
	}
	return links
}

// Attachments lists the files of a thread in the same order, with the pictures
// of the HTML last.
func Attachments(thread mail.Thread, first mail.MessageID) []mail.File {
	var files, pictures []mail.File
	for _, message := range withBodies(thread, first) {
		for _, file := range message.Body.Attachments {
			if file.Inline {
				pictures = append(pictures, mail.File{Message: message.ID, Attachment: file})
			} else {
				files = append(files, mail.File{Message: message.ID, Attachment: file})
			}
		}
	}
	return append(files, pictures...)
}

func withBodies(thread mail.Thread, first mail.MessageID) []mail.Message {
	var messages []mail.Message
	for _, message := range slices.Backward(thread.Messages) {
		switch {
		case message.Body == nil:
		case message.ID == first:
			messages = slices.Insert(messages, 0, message)
		default:
			messages = append(messages, message)
		}
	}
	return messages
}

func isAttached(file mail.Attachment) bool { return !file.Inline }

type fileLine struct{ name, size string }

// fileLines has a line for each file, and one for all the pictures of the HTML.
func fileLines(files []mail.Attachment) []fileLine {
	var lines []fileLine
	var pictures, pictureBytes int64
	for _, file := range files {
		if file.Inline {
			pictures, pictureBytes = pictures+1, pictureBytes+file.Size
		} else {
			lines = append(lines, fileLine{file.Filename, FileSize(file.Size)})
		}
	}
	switch {
	case pictures == 1:
		lines = append(lines, fileLine{"1 image in the text", FileSize(pictureBytes)})
	case pictures > 1:
		lines = append(lines, fileLine{strconv.FormatInt(pictures, 10) + " images in the text", FileSize(pictureBytes)})
	}
	return lines
}

// FileSize writes a number of bytes for people to read.
func FileSize(size int64) string { return humanize.Bytes(uint64(max(size, 0))) }

func (p *Pane) drawFile(files []fileLine, n int) string {
	line := p.newLine().Add(p.theme.Accent, theme.FileMark+" ")
	size := "  " + files[n].size
	line.Marked(theme.Plain, files[n].name, line.Room()-len(size), p.options.Mark).Add(p.theme.Muted, size)
	if n == len(files)-1 {
		p.hint(line, keymap.Attachments, "to open or save")
	}
	return line.String()
}
