package paging

import (
	"context"
	"slices"

	"gskim/search/internal/mirror"
	"gskim/search/mail"
)

// withReturning adds the threads that match only thanks to a change which the
// listing may not reflect, such as an archive that was undone while offline.
// Those older than every row are added only if the listing has ended.
func (v View) withReturning(ctx context.Context, w *Walk, listed []mirror.Want, rows []row, ended bool) ([]row, error) {
	returning, err := v.returning(ctx, w, listed)
	if err != nil {
		return nil, err
	}
	for _, r := range returning {
		if w.From.Last.Message != "" && r.newest.Milli >= w.From.Last.Milli {
			continue // its place is on an earlier page
		}
		at := slices.IndexFunc(rows, func(other row) bool { return other.Loaded() && other.newest.Milli < r.newest.Milli })
		if at < 0 && !ended {
			continue
		} else if at < 0 {
			at = len(rows)
		}
		if r.after = w.From.Index; at > 0 {
			r.after = rows[at-1].after
		}
		rows = slices.Insert(rows, at, r)
	}
	return rows, nil
}

func (v View) returning(ctx context.Context, w *Walk, listed []mirror.Want) ([]row, error) {
	if v.Overlay.Empty() {
		return nil, nil
	}
	isListed := make(map[mail.ThreadID]bool, len(listed))
	for _, want := range listed {
		isListed[want.Thread] = true
	}
	// Only an edit without which the message could not match can bring it in.
	broughtIn := make(map[mail.MessageID]bool)
	var ids []mail.ThreadID
	for _, edit := range v.Overlay.Edits() {
		if !isListed[edit.Thread] && !w.Search.RulesOut(v.Unlisted[edit.Message], v.Labels) && w.Search.RulesOut(edit.Inverse(), v.Labels) {
			broughtIn[edit.Message], ids = true, append(ids, edit.Thread)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	cached, err := v.Cache.Matching(ctx, w.Search.Local(v.Labels, v.Account, v.Overlay.Edits()), ids)
	var rows []row
	for id, t := range cached {
		want := mirror.Want{Thread: id}
		r := row{Thread: w.Search.Visible(v.Overlay.Apply(t.Thread)), want: want, whole: want.Cost(t) == 0}
		for i, m := range r.Messages {
			if r.Messages[i].Matched = false; m.Matched && broughtIn[m.ID] {
				r.match(i)
			}
		}
		if r.newest.Message != "" {
			rows = append(rows, r)
		}
	}
	return rows, err
}
