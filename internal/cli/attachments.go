package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"gskim/internal/download"
	"gskim/search"
	"gskim/search/mail"
)

// saveAttachments fetches one message's files side by side, and saves them in
// order, so that two of one name get the same numbers each time.
func (a *app) saveAttachments(ctx context.Context, service *search.Service, thread mail.Thread, dir string) error {
	saved := 0
	for _, m := range thread.Messages {
		if m.Body == nil {
			continue
		}
		files := m.Body.Attachments
		data, failures := make([][]byte, len(files)), make([]error, len(files))
		var fetching sync.WaitGroup
		for i, file := range files {
			fetching.Go(func() { data[i], failures[i] = service.Attachment(ctx, m.ID, file.PartID) })
		}
		fetching.Wait()
		a.status.clear()
		for i, file := range files {
			if failures[i] != nil {
				failures[i] = fmt.Errorf("%s was not saved: %w", file.Filename, failures[i])
				continue
			}
			path, err := download.Save(dir, file.Filename, data[i])
			if err != nil {
				return err
			}
			a.status.say("Saved " + path)
			saved++
		}
		if err := errors.Join(failures...); err != nil {
			return advise(err, "The files of any later messages were not fetched")
		}
	}
	if saved == 0 {
		a.status.say("The thread has no attachments")
	}
	return nil
}
