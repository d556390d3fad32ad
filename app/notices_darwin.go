package app

func prepareNotices() {}

func noticeText(text string) string { return text }
