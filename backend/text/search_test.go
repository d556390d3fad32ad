package text

import "testing"

func TestSearch(t *testing.T) {
	for query, want := range map[string]bool{"": true, " api  DEPLOY": true, "ＡＰＩ\u3000部署": true, "api test": false, "api部署": false} {
		if got := Search(query).Among("Deploy the API", "部署"); got != want {
			t.Errorf("%q gave %t", query, got)
		}
	}
}
