package mind

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// comparison matches agent or node, compared with a text or a list of them.
	comparison = regexp.MustCompile(`\b(agent|node)\s*(?:[=!]=\s*("[^"]*"|'[^']*')|(?:not\s+)?in\s*(\[[^\]]*\]))`)
	quoted     = regexp.MustCompile(`["']([^"']*)["']`)
)

// unknownInConditions warns of each rule that waits for a line or a node that the character does not have, and so never fires.
func unknownInConditions(r *specReader, spec *Spec) (warnings []string) {
	lines := slices.Concat(spec.Animations, []string{"speak"})
	for _, node := range spec.Nodes {
		lines = append(lines, strings.ToLower(node))
	}
	for key, rule := range entries(r, "rule", spec.Rules) {
		for _, compared := range comparison.FindAllStringSubmatch(rule.When, -1) {
			kind, known := "line or gesture", lines
			if compared[1] == "node" {
				kind, known = "node", spec.Nodes
			} else if normalize(rule.On) != animationEnded {
				continue
			}
			for _, name := range quoted.FindAllStringSubmatch(compared[2]+compared[3], -1) {
				if known != nil && name[1] != "" && !slices.Contains(known, name[1]) {
					warnings = append(warnings, r.source.Errorf("mind."+key+".when", "%w", unknownName(kind, name[1], known)).Error())
				}
			}
		}
	}
	return warnings
}
