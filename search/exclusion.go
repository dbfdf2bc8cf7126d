package search

import (
	"context"

	"gskim/search/mail"
	"gskim/search/query"
)

// refuseSlips stops a change of every match whose query has a slip, or leaves
// out a label that does not exist: Gmail takes -label:recepts and spares nothing.
func (s *Service) refuseSlips(ctx context.Context, q query.Query) error {
	if slip := q.Slip(); slip != "" {
		return mail.ErrInvalid.Errorf("%s", slip)
	}
	var known []mail.Label
	for _, term := range q.Excluded() {
		label, ok := term.(query.NamedLabel)
		if !ok {
			continue
		}
		if known == nil {
			var err error
			if known, err = s.Labels(ctx); err != nil {
				return err
			}
		}
		if len(label.Resolve(known)) == 0 {
			return mail.ErrInvalid.Errorf("there is no label %q, so leaving it out would spare no mail. Check its spelling in Gmail", label.Name)
		}
	}
	return nil
}
