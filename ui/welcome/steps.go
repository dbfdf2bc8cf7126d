package welcome

// ConsoleURL is where the first step begins.
const ConsoleURL = "https://console.cloud.google.com/projectcreate"

// Warning prepares the user for the page on which most people give up.
const Warning = "Google will warn that it has not verified the app. The app is your own, so choose Continue."

// Step is one thing to do in the Google Cloud Console.
type Step struct {
	What  string
	Where string
}

// Steps lead from nothing to a Desktop client file.
func Steps() []Step {
	return []Step{
		{"Create a project", "console.cloud.google.com/projectcreate"},
		{"Enable the Gmail API", "APIs & Services › Library › Gmail API"},
		{"Name the app", "Google Auth Platform › Branding › Get started"},
		{"Be its test user", "Audience › Add users (on Workspace: Internal)"},
		{"Create a client", "Clients › Create client › Desktop app"},
		{"Download its JSON", "at once, as the secret is shown only then"},
	}
}
