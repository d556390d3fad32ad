package words

var english = Dictionary{
	NeedsApproval: "Approval needed: %s",
	HasQuestion:   "Question: %s",
	HasPlan:       "Plan to review: %s",
	NeedsYou:      "Needs you: %s",
	Finished:      "Finished: %s",
	Failed:        "Failed: %s",
	Blocked:       "Blocked: %s",
	Reminder:      "Reminder: %s",

	AllowOnce: "Allow once",
	Reject:    "Reject",
	Open:      "Open",

	Access:       "Access: %s",
	OpenToReview: "Open to see all of it.",
	AnswerInDSH:  "Answer it in DSH.",
	SnoozeEnded:  "The snooze has ended.",

	ManyRequests: "Requests waiting: %d",
	ManyUpdates:  "Updates from your sessions: %d",
	AndMore:      "and %d more",

	AlreadySettled:     "Already settled",
	AlreadySettledBody: "That request is no longer waiting, so your choice was not sent.",
	AnswerFailed:       "Answer not sent: %s",
	AnswerFailedBody:   "DSH did not take your answer. Open the request to try again.",
	CouldNot:           "Pharos could not do that",

	MessagesHeld:     "Messages held for you: %d",
	MessagesHeldBody: "Linked conversations reached a limit. Open Links to release or drop them.",

	CannotSave:     "Pharos cannot save",
	CannotSaveBody: "Free some space on its disk. You can still answer requests.",

	Fallback: "A session needs your attention. Open Pharos to see it.",

	TrayWaiting: "Waiting for you: %d",
	TrayTrouble: "Failed or blocked: %d",
	TrayWorking: "Working: %d",
	TrayQuiet:   "All quiet",
	TrayOffline: "Not connected to DSH",

	OpenWorkbench: "Open Workbench",
	ShowBeacon:    "Show Beacon",
	ResetBeacon:   "Reset Beacon Position",
	DoNotDisturb:  "Do Not Disturb",
	Settings:      "Settings…",
	Quit:          "Quit Pharos",
}
