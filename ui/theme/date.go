package theme

import "time"

// Dates writes times as the user wants them.
type Dates struct {
	// Now carries the user's zone.
	Now time.Time
	// Layout is a Go time layout. Empty says only as much as the age calls for.
	Layout string
}

// Short is for a column: "14:02", "Dec 28" or "2024-03-09".
func (d Dates) Short(t time.Time) string {
	return d.format(t, "15:04", "Jan 2", "Jan 2", "2006-01-02")
}

// Long is for a message: "14:02", "Mon 09:12", "Dec 2 09:12" or "Mar 9, 2024".
func (d Dates) Long(t time.Time) string {
	return d.format(t, "15:04", "Mon 15:04", "Jan 2 15:04", "Jan 2, 2006")
}

func (d Dates) format(t time.Time, today, week, year, older string) string {
	t = t.In(d.Now.Location())
	y, m, day := d.Now.Date()
	midnight := time.Date(y, m, day, 0, 0, 0, 0, d.Now.Location())
	switch {
	case d.Layout != "":
		return t.Format(d.Layout)
	case !t.Before(midnight.AddDate(0, 0, 1)) || t.Before(midnight.AddDate(0, -10, 0)):
		return t.Format(older)
	case !t.Before(midnight):
		return t.Format(today)
	case !t.Before(midnight.AddDate(0, 0, -6)):
		return t.Format(week)
	}
	return t.Format(year)
}
