package fakegmail_test

import (
	"encoding/base64"
	"errors"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/gmail/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"

	"gskim/internal/fakegmail"
)

// start gives a server and Google's own client for it.
func start(t testing.TB, settings fakegmail.Settings) (*fakegmail.Server, *gmail.UsersService) {
	t.Helper()
	server := fakegmail.New(settings)
	return server, connect(t, server.Client(), "http://127.0.0.1/")
}

func connect(t testing.TB, client *http.Client, endpoint string) *gmail.UsersService {
	t.Helper()
	service, err := gmail.NewService(t.Context(), option.WithHTTPClient(client), option.WithEndpoint(endpoint))
	if err != nil {
		t.Fatal(err)
	}
	return service.Users
}

type call[T any] interface {
	Do(...googleapi.CallOption) (T, error)
}

func do[T any](t testing.TB, c call[T]) T {
	t.Helper()
	result, err := c.Do()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func refused[T any](t *testing.T, c call[T], status int, reason string) (body string) {
	t.Helper()
	_, err := c.Do()
	failure, ok := errors.AsType[*googleapi.Error](err)
	if !ok || failure.Code != status || failure.Errors[0].Reason != reason {
		t.Fatalf("got %v, want %d %s", err, status, reason)
	}
	return failure.Body
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func decoded(t *testing.T, data string) string {
	t.Helper()
	text, err := base64.URLEncoding.DecodeString(data)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
