//go:build linux

package cli

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/zermelo/zermelo/internal/testkit"
)

func TestThePagesCommandsNameItsWinner(t *testing.T) {
	server := zermelo("serve --port 0 --json")
	out := testkit.Must(server.StdoutPipe())
	started(t, server)
	var address struct{ URL string }
	testkit.Must(0, json.NewDecoder(out).Decode(&address))

	const primeComposite = "rules=partisan&take=1..58&leave=prime&take2=1..58&leave2=composite"
	for _, c := range [][3]string{
		{"pile", primeComposite + "&piles=526&you=second", "first"},
		{"pile", "piles=5&take=1..3&moves=1:1:0+1:1:0+1:3:0", "first"},
		{"pile", "piles=5&take=1..3&moves=1:2:0", "second"},
		{"game", "name=wythoff&you=second", "first"},
		{"game", "name=prime-composite&set=K+%3D+3&start=30&moves=29", "second"},
		{"game", "name=nim&start=(1,+1)&misere=1&bound=9&you=second", "first"},
	} {
		var page, command struct {
			Winner, Command string
			Turns           int
		}
		response := testkit.Must(http.Post(address.URL+"api/"+c[0], "text/plain", strings.NewReader(c[1])))
		testkit.Must(0, json.NewDecoder(response.Body).Decode(&page))
		response.Body.Close()
		printed, err := exec.Command(testkit.Tool(t, "sh"), "-c", page.Command+" --json").Output()
		if err != nil || json.Unmarshal(printed, &command) != nil || page.Winner != c[2] || command.Winner != c[2] || command.Turns != page.Turns {
			t.Errorf("%s: the page has %+v, and its command prints %s; error %v", c[1], page, printed, err)
		}
	}
}
