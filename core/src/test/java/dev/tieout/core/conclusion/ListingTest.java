package dev.tieout.core.conclusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.core.json.Json;
import dev.tieout.core.plan.Grouping;
import dev.tieout.core.plan.Plan;
import dev.tieout.core.plan.Task;
import dev.tieout.core.plan.TestPlans;
import dev.tieout.core.plan.Work;
import dev.tieout.core.verdict.FindingPage;
import dev.tieout.core.verdict.GroupFinding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ListingTest {
  private static final int DEPOTS = 60;
  private static final int BAYS = 99;
  private static final Task TASK = new Task("0", new Work.Totals(0, 1, List.of(), List.of()));

  private final Plan plan =
      TestPlans.plan(
          1,
          "key_columns: id",
          List.of(
              new Grouping(
                  Grouping.NUMERIC_LAYER,
                  List.of(TestPlans.integer("depot"), TestPlans.integer("bay")),
                  true,
                  List.of(),
                  null)));

  @Property(seed = "13", tries = 10)
  void listsTheFirstGroupsUnderTheirParentsHoweverTheyArrive(@ForAll Random random) {
    Listing listing = listing(random, "1");

    assertThat(listing.omitsGroups()).isTrue();
    assertThat(listing.groups())
        .extracting(group -> group.key().get("depot"))
        .isEqualTo(IntStream.range(0, 50).mapToObj(Integer::toString).toList());
    assertThat(listing.groups())
        .allMatch(
            group ->
                group.type() == GroupFinding.Type.SUBGROUP_MISMATCH
                    && group.children().size() == BAYS);
  }

  @Property(seed = "13", tries = 10)
  void listsFewerGroupsThatAreWide(@ForAll Random random) {
    String measure = "9".repeat(1000);

    List<GroupFinding> listed = listing(random, measure).groups();

    assertThat(Json.write(listed).length()).isBetween(1_000_000, 2_000_000);
    assertThat(listed).isEqualTo(listing(new Random(0), measure).groups());
  }

  private Listing listing(Random random, String measure) {
    List<GroupFinding> groups = new ArrayList<>();
    for (int depot = 0; depot < DEPOTS; depot++) {
      groups.add(group(Map.of("depot", "" + depot), measure));
      for (int bay = 0; bay < BAYS; bay++) {
        Map<String, String> key = new LinkedHashMap<>(Map.of("depot", "" + depot));
        key.put("bay", bay == 0 ? null : "" + bay);
        groups.add(group(key, measure));
      }
    }
    Collections.shuffle(groups, random);
    Listing listing = new Listing(plan);
    for (int from = 0; from < groups.size(); ) {
      int to = from + 1 + random.nextInt(groups.size() - from);
      Listing draft = new Listing(listing);
      draft.add(
          TASK,
          new FindingPage(
              0,
              Grouping.NUMERIC_LAYER,
              List.of(),
              groups.subList(from, to),
              List.of(),
              List.of()));
      listing.addAll(draft);
      from = to;
    }
    return listing;
  }

  private static GroupFinding group(Map<String, String> key, String measure) {
    return new GroupFinding(
        key,
        GroupFinding.Type.MEASURE_MISMATCH,
        Map.of("sum", measure),
        Map.of(),
        Map.of(),
        List.of());
  }
}
