package ui

import (
	"context"
	"fmt"
	"path/filepath"

	"gskim/search/mail"
	"gskim/ui/picker"
	"gskim/ui/reader"
	"gskim/ui/theme"
)

func (m *model) pickAttachment(t mail.Thread) {
	if m.opts.SaveFile == nil {
		m.warn("Attachments cannot be saved here")
		return
	}
	const openKey, allKey = "ctrl+o", "ctrl+a"
	var files []mail.File
	hints := pickerHints("save", theme.Hint{Key: "Ctrl+o", Does: "open"}, theme.Hint{Key: "Ctrl+a", Does: "save all"})
	p := picker.New(picker.Config{Title: "Attachments", Width: 64, Hints: hints, Empty: "This thread has no attachments"}, nil)
	m.pick(p, func(choice int, key string) {
		if key != allKey {
			files = files[choice : choice+1]
		}
		m.save(files, key == openKey)
	}, openKey, allKey)
	pickFromBodies(m, p, t, reader.Attachments, &files, func(f mail.File) picker.Item {
		return picker.Item{Text: f.Filename, Note: reader.FileSize(f.Size)}
	})
}

// save downloads attachments, and opens them if asked to and if that is safe.
func (m *model) save(files []mail.File, open bool) {
	box, o := m.mail, m.opts
	m.say("Downloading…")
	ask(m, new(slot), func(ctx context.Context) (string, error) {
		var path string
		saved := 0
		for f, err := range box.Attachments(ctx, files) {
			if err == nil {
				path, err = o.SaveFile(f.Filename, f.Data)
			}
			switch {
			case err != nil:
				return "", fmt.Errorf("saved %d of %s; %s failed: %w", saved, mail.Count(len(files), "file"), f.Filename, err)
			case !open:
			case o.OpenFile == nil || o.Openable == nil || !o.Openable(filepath.Base(path), f.Data):
				return "Saved " + path + ". Only PDFs, pictures and plain text open directly.", nil
			default:
				if err := o.OpenFile(path); err != nil {
					return "", fmt.Errorf("saved %s, but could not open it: %w", path, err)
				}
			}
			saved++
		}
		if len(files) > 1 {
			return "Saved " + mail.Count(len(files), "file") + " in " + filepath.Dir(path), nil
		}
		return "Saved " + path, nil
	}, func(text string, err error) {
		if err != nil {
			m.fail(err)
		} else {
			m.say(text)
		}
	})
}
