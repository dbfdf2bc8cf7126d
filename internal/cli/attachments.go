package cli

import (
	"context"
	"errors"
	"fmt"

	"gskim/internal/download"
	"gskim/search"
	"gskim/search/mail"
)

// saveAttachments saves in order, so that two files of one name get the same
// numbers each time.
func (a *app) saveAttachments(ctx context.Context, service *search.Service, thread mail.Thread, dir string) error {
	var files []mail.File
	for _, m := range thread.Messages {
		if m.Body == nil {
			continue
		}
		for _, attachment := range m.Body.Attachments {
			files = append(files, mail.File{Message: m.ID, Attachment: attachment})
		}
	}
	if len(files) == 0 {
		a.status.say("The thread has no attachments")
	}
	var failures []error
	for file, err := range service.Attachments(ctx, files) {
		a.status.clear()
		if err != nil {
			failures = append(failures, fmt.Errorf("%s was not saved: %w", file.Filename, err))
			continue
		}
		path, err := download.Save(dir, file.Filename, file.Data)
		if err != nil {
			return err
		}
		a.status.say("Saved " + path)
	}
	if len(failures) > 0 {
		return advise(errors.Join(failures...), "The files of any later messages were not fetched")
	}
	return nil
}
