package cli

import (
	"context"
	"fmt"
	"slices"

	"gskim/search"
	"gskim/search/mail"
)

// deliver sends the changes that wait, and tells of each that Gmail refused.
func (a *app) deliver(ctx context.Context, service *search.Service) ([]mail.Refusal, error) {
	defer a.status.clear()
	refusals, err := service.Deliver(ctx, func(p mail.Progress) { a.status.show("Sending changes", p, "") })
	for _, r := range refusals {
		a.status.sayf("Not done after all: %s. %s", r.Action, r.Reason)
	}
	return refusals, err
}

// confirm succeeds only once Gmail has taken the action. Even if that has no
// edits, it may be an earlier one that still waits which made them needless.
func (a *app) confirm(ctx context.Context, service *search.Service, action mail.Action) error {
	refusals, err := a.deliver(ctx, service)
	switch {
	case slices.ContainsFunc(refusals, func(r mail.Refusal) bool { return r.Action.ID == action.ID }):
		return mail.ErrRefused.Errorf("Gmail refused the change")
	case err != nil && action.ID == 0:
		return advise(err, "There was nothing more to change. Earlier changes are saved for later: `gskim sync` sends them")
	case err != nil:
		return advise(err, fmt.Sprintf("The change is saved for later (%s): `gskim sync` or the browser sends it", action))
	case action.ID == 0:
		fmt.Fprintln(a.out, "Nothing to change")
	default:
		fmt.Fprintln(a.out, action)
	}
	return nil
}
