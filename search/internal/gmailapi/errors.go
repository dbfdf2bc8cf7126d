package gmailapi

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"google.golang.org/api/googleapi"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

// These tell apart errors that are all mail.ErrRefused.
const (
	// ErrRejected is about the request itself, such as an unknown label.
	ErrRejected mail.Kind = "request rejected"
	// ErrDisabled lasts until the user enables the API.
	ErrDisabled mail.Kind = "API not enabled"
)

// trouble sorts failures by how they are retried.
type trouble int

const (
	final trouble = iota
	noConnection
	stalled
	serverFault
	crowded
	minuteSpent
	minuteSpentUntilUnknown
)

// blindPause is the wait between tries when Gmail does not say when its minute ends.
const blindPause = 5 * time.Second

// tries is how often a call may meet this trouble. Being offline must show
// within a second or so, while a spent minute always passes.
func (t trouble) tries() int {
	switch t {
	case noConnection, minuteSpent:
		return 4
	case stalled:
		return 2
	case serverFault:
		return 6
	case crowded:
		return 8
	case minuteSpentUntilUnknown:
		return int(time.Minute/blindPause) + 2
	default:
		return 1
	}
}

func (t trouble) mayHaveActed() bool { return t == noConnection || t == stalled || t == serverFault }

type failure struct {
	trouble trouble
	// pause is how long Gmail asked the whole account to wait.
	pause time.Duration
	err   error
}

// classify goes by Gmail's reason, since one status stands for many causes.
func classify(err error, units int, now time.Time) failure {
	if refusal, ok := errors.AsType[*googleapi.Error](err); ok {
		return classifyRefusal(refusal, units, now)
	}
	// The URL holds the query, and tells the user nothing.
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	switch kind, known := errors.AsType[mail.Kind](err); {
	case known && kind == mail.ErrUnreachable:
		return failure{trouble: noConnection, err: err}
	case known:
		return failure{err: err}
	case errors.Is(err, context.DeadlineExceeded):
		return failure{trouble: stalled, err: mail.ErrUnreachable.Errorf("Gmail did not answer in time; check the network")}
	default:
		return failure{trouble: noConnection, err: mail.ErrUnreachable.Errorf("cannot reach Gmail (%s); check the network", mailtext.Line(err.Error()))}
	}
}

func classifyRefusal(e *googleapi.Error, units int, now time.Time) failure {
	var reason string
	if len(e.Errors) > 0 {
		reason = e.Errors[0].Reason
	}
	said := mailtext.Line(e.Message)
	if said == "" {
		said = "HTTP " + strconv.Itoa(e.Code)
	}
	switch {
	case reason == "rateLimitExceeded" && strings.Contains(strings.ToLower(said), "per minute"):
		return spentMinute(e, units, now)
	case e.Code == http.StatusTooManyRequests, reason == "rateLimitExceeded", reason == "userRateLimitExceeded":
		return failure{trouble: crowded, pause: retryAfter(e, now), err: mail.ErrThrottled.Errorf("Gmail is throttling this account (%s); try again later", said)}
	case e.Code >= http.StatusInternalServerError, e.Code == http.StatusRequestTimeout, strings.Contains(said, "Precondition check failed"):
		return failure{trouble: serverFault, err: mail.ErrUnreachable.Errorf("Gmail keeps failing (%s); try again later", said)}
	case e.Code == http.StatusUnauthorized:
		return failure{err: mail.ErrSignIn.Errorf("Gmail does not accept the sign-in (%s); run `gskim login`", said)}
	case reason == "insufficientPermissions":
		return failure{err: mail.ErrSignIn.Errorf("the sign-in does not allow this; run `gskim login` and tick every box on Google's consent page")}
	case reason == "accessNotConfigured":
		return failure{err: mail.ErrRefused.Errorf("%w", ErrDisabled.Errorf(
			"the Gmail API is not enabled for your Cloud project; enable it and try again. Google says: %s", said))}
	case reason == "dailyLimitExceeded":
		return failure{err: mail.ErrThrottled.Errorf("your Cloud project has used up its Gmail quota for today (%s)", said)}
	case e.Code == http.StatusNotFound:
		return failure{err: mail.ErrNotFound.Errorf("Gmail has no such thing (%s)", said)}
	case e.Code == http.StatusConflict, e.Code == http.StatusBadRequest && !strings.Contains(said, "Mail service not enabled"):
		return failure{err: mail.ErrRefused.Errorf("%w", ErrRejected.Errorf("Gmail refused: %s", said))}
	default:
		return failure{err: mail.ErrRefused.Errorf("Gmail refused: %s", said)}
	}
}

func spentMinute(e *googleapi.Error, units int, now time.Time) failure {
	if limit := detail(e, "quota_limit_value"); limit > 0 && limit < int64(units) {
		return failure{err: mail.ErrThrottled.Errorf("Gmail allows your Cloud project only %d quota units a minute; raise that in the Cloud Console", limit)}
	}
	err := mail.ErrThrottled.Errorf("Gmail's quota for this minute stays spent; another program may be using it, so try again later")
	// The window is on Google's clock, which ours may not match.
	if served, parseErr := http.ParseTime(e.Header.Get("Date")); parseErr == nil {
		now = served
	}
	left := time.Unix(detail(e, "window_start_time"), 0).Add(time.Minute).Sub(now)
	if left < 0 || left > time.Minute {
		return failure{trouble: minuteSpentUntilUnknown, pause: blindPause, err: err}
	}
	return failure{trouble: minuteSpent, pause: left + time.Second, err: err}
}

// detail reads a number from the error's details, or gives 0.
func detail(e *googleapi.Error, key string) int64 {
	for _, d := range e.Details {
		info, _ := d.(map[string]any)
		metadata, _ := info["metadata"].(map[string]any)
		if text, ok := metadata[key].(string); ok {
			number, _ := strconv.ParseInt(text, 10, 64)
			return number
		}
	}
	return 0
}

func retryAfter(e *googleapi.Error, now time.Time) time.Duration {
	if seconds, err := strconv.Atoi(e.Header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second
	}
	_, rest, _ := strings.Cut(e.Message, "Retry after ")
	stamp, _, _ := strings.Cut(rest, " ")
	if at, err := time.Parse(time.RFC3339, stamp); err == nil {
		return at.Sub(now)
	}
	return 0
}
