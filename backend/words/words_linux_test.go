package words

import "testing"

func TestLanguage(t *testing.T) {
	for _, test := range []struct{ setting, lang, want string }{
		{"system", "zh_CN.UTF-8", "zh"},
		{"system", "zh_TW", "zh"},
		{"system", "de_DE.UTF-8", "en"},
		{"system", "C", "en"},
		{"system", "", "en"},
		{"en", "zh_CN.UTF-8", "en"},
		{"zh", "en_US.UTF-8", "zh"},
	} {
		for _, name := range []string{"LANGUAGE", "LC_ALL", "LC_MESSAGES"} {
			t.Setenv(name, "")
		}
		t.Setenv("LANG", test.lang)
		if got := Language(test.setting); got != test.want {
			t.Errorf("Language(%q) with LANG=%q is %q, want %q", test.setting, test.lang, got, test.want)
		}
	}
}
