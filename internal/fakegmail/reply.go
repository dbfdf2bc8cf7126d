package fakegmail

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// reply is a method's answer. value shares no memory with the mailbox.
type reply struct {
	status   int
	value    any
	location string
}

// response is a reply as it goes over the wire.
type response struct {
	status int
	header http.Header
	body   []byte
}

type object = map[string]any

func success(value any) reply { return reply{status: http.StatusOK, value: value} }

func failure(status int, reason, message string, details ...object) reply {
	problem := object{
		"code":    status,
		"message": message,
		"errors":  []object{{"domain": "global", "reason": reason, "message": message}},
	}
	if details != nil {
		problem["details"] = details
	}
	return reply{status: status, value: object{"error": problem}}
}

func invalid(message string) reply { return failure(http.StatusBadRequest, "invalidArgument", message) }

func invalidJSON() reply {
	return failure(http.StatusBadRequest, "parseError", "Invalid JSON payload received.")
}

func notFound() reply {
	return failure(http.StatusNotFound, "notFound", "Requested entity was not found.")
}

// missing answers for an id that names nothing. A malformed one is no 404.
func missing(id string) reply {
	if !validID(id) {
		return invalid("Invalid id value")
	}
	return notFound()
}

func quotaExceeded(limit int, window time.Time) reply {
	const message = "Quota exceeded for quota metric 'Queries' and limit 'Queries per minute per user' " +
		"of service 'gmail.googleapis.com' for consumer 'project_number:1234'."
	return failure(http.StatusForbidden, "rateLimitExceeded", message, object{
		"@type":  "type.googleapis.com/google.rpc.ErrorInfo",
		"reason": "RATE_LIMIT_EXCEEDED",
		"domain": "googleapis.com",
		"metadata": object{
			"service":           "gmail.googleapis.com",
			"quota_limit_value": strconv.Itoa(limit),
			"window_start_time": strconv.FormatInt(window.Unix(), 10),
		},
	})
}

func (r reply) render(fields string, now time.Time) response {
	out := response{status: r.status, header: http.Header{"Date": {now.UTC().Format(http.TimeFormat)}}}
	if r.location != "" {
		out.header.Set("Location", r.location)
	}
	if r.value == nil {
		return out
	}
	out.body = mustMarshal(r.value)
	if fields != "" && r.status == http.StatusOK {
		if out.body = masked(out.body, fields); string(out.body) == "{}" {
			out.status, out.body = http.StatusNoContent, nil
			return out
		}
	}
	out.header.Set("Content-Type", "application/json; charset=UTF-8")
	return out
}

func mustMarshal(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("fakegmail: %w", err))
	}
	return data
}
