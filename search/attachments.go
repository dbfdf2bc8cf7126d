package search

import (
	"context"
	"iter"
	"slices"

	"gskim/search/internal/task"
	"gskim/search/mail"
)

// Attachments fetches files, which are not cached, and yields each one's data
// or error in order. One message's files come side by side, so that no more
// than a message is held in memory. It ends after a message that had a failure.
func (s *Service) Attachments(ctx context.Context, files []mail.File) iter.Seq2[mail.Download, error] {
	return func(yield func(mail.Download, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		for rest, failed := files, false; len(rest) > 0 && !failed; {
			together := slices.IndexFunc(rest, func(f mail.File) bool { return f.Message != rest[0].Message })
			if together < 0 {
				together = len(rest)
			}
			gets := make([]*task.Task[[]byte], together)
			for i, f := range rest[:together] {
				gets[i] = task.Go(func() ([]byte, error) { return s.gmail.Attachment(ctx, f.Message, f.PartID) })
			}
			for i, get := range gets {
				data, err := get.Wait(ctx)
				if !yield(mail.Download{Filename: rest[i].Filename, Data: data}, err) {
					return
				}
				failed = failed || err != nil
			}
			rest = rest[together:]
		}
	}
}
