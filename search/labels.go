package search

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gskim/search/internal/gmailapi"
	"gskim/search/mail"
	"gskim/search/mailtext"
)

// Labels asks Gmail for the account's labels.
func (s *Service) Labels(ctx context.Context) ([]mail.Label, error) {
	labels, err := s.gmail.Labels(ctx)
	if err != nil {
		return nil, err
	}
	return labels, do(ctx, s, func(a *account) error { return a.cache.SetLabels(labels) })
}

// CachedLabels gives the labels that Gmail last listed.
func (s *Service) CachedLabels(ctx context.Context) ([]mail.Label, error) {
	return use(ctx, s, func(a *account) ([]mail.Label, error) {
		box, err := a.cache.Mailbox()
		return box.Labels, err
	})
}

// CreateLabel makes a label, or gives the one that has this name already.
func (s *Service) CreateLabel(ctx context.Context, name string) (mail.Label, error) {
	if err := s.mayChange(); err != nil {
		return mail.Label{}, err
	}
	if name = norm.NFC.String(mailtext.Line(name)); name == "" {
		return mail.Label{}, mail.ErrInvalid.Errorf("a label needs a name")
	}
	// A retry after a lost answer is rejected too, so the list has the last word.
	made, refusal := s.gmail.CreateLabel(ctx, name)
	if refusal != nil && !errors.Is(refusal, gmailapi.ErrRejected) {
		return made, refusal
	}
	labels, err := s.Labels(ctx)
	if err != nil {
		return made, err
	}
	if i := slices.IndexFunc(labels, func(l mail.Label) bool { return l.ID.UserMade() && strings.EqualFold(l.Name, name) }); i >= 0 {
		return labels[i], nil
	}
	return made, refusal
}
