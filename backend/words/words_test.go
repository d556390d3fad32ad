package words

import (
	"reflect"
	"regexp"
	"slices"
	"testing"
)

func TestBothLanguagesHaveEveryPhraseWithTheSameVerbs(t *testing.T) {
	verbs := regexp.MustCompile(`%.`)
	chinese := reflect.ValueOf(chinese)
	for field, value := range reflect.ValueOf(english).Fields() {
		if value.Kind() != reflect.String {
			continue
		}
		en, zh := value.String(), chinese.FieldByIndex(field.Index).String()
		if en == "" || zh == "" || en == zh || !slices.Equal(verbs.FindAllString(en, -1), verbs.FindAllString(zh, -1)) {
			t.Errorf("%s is %q in English and %q in Chinese", field.Name, en, zh)
		}
	}
}
