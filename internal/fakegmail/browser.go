package fakegmail

import "net/http"

// Browser stands in for the user's web browser on loopback. It shares no
// connections: closing any httptest.Server closes those of the default client,
// which can break a request that a parallel test has under way.
func Browser() *http.Client {
	return &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
}

// Agree visits the consent page, and gives the address that it redirects to.
func Agree(page string) (redirect string, err error) {
	browser := Browser()
	browser.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := browser.Get(page)
	if err != nil {
		return "", err
	}
	return response.Header.Get("Location"), response.Body.Close()
}
