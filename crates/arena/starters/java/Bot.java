import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;
import java.util.regex.Pattern;

/** A Battleship bot. Make `priority` cleverer, and print only to System.err. */
public final class Bot {
  private static final Map<String, List<String>> KNOWN = Map.of(
      "touching", List.of("allowed", "corners", "never"),
      "sinkings", List.of("by-class", "every-hit", "unnamed", "silent"),
      "turn", List.of("one-shot", "again-on-hit", "salvo"));

  private final Random random = new Random();
  private final List<Cell> unshot = new ArrayList<>();
  private final Set<Cell> hits = new HashSet<>();
  private final Set<Cell> misses = new HashSet<>();
  private final Map<Cell, String> sunk = new HashMap<>();

  /**
   * The cell with the highest priority is shot next. Ties fall at random. Go by `hits`, `misses`
   * and `sunk`, which has each hit that sank a ship, with its name, or "" if the rules tell none.
   */
  private double priority(Cell cell) {
    return 0;
  }

  /** Drops the ships at random, and starts again if one finds no room. */
  private List<String> place(Json rules) {
    int steps = KNOWN.get("touching").indexOf(rules.get("touching").text()); // side, then corner
    Set<Cell> free = new HashSet<>(unshot);
    List<String> ships = new ArrayList<>();
    for (Json kind : rules.get("fleet").items()) {
      for (int placed = 0, tries = 0; placed < kind.get("count").number(); tries++) {
        if (tries == 10_000) {
          return place(rules);
        }
        Cell at = unshot.get(random.nextInt(unshot.size()));
        int down = random.nextInt(2);
        List<Cell> cells = new ArrayList<>();
        for (int i = 0; i < kind.get("length").number(); i++) {
          cells.add(new Cell(at.row() + i * down, at.column() + i * (1 - down)));
        }
        if (free.containsAll(cells)) {
          free.removeIf(other -> cells.stream().anyMatch(cell -> cell.isWithin(steps, other)));
          ships.add("{\"name\":\"%s\",\"at\":%s,\"direction\":\"%s\"}"
              .formatted(kind.get("name").text(), at.json(), down == 1 ? "down" : "right"));
          placed++;
        }
      }
    }
    return ships;
  }

  private String start(Json message) {
    Json rules = message.get("rules");
    if (KNOWN.keySet().stream().anyMatch(key -> !KNOWN.get(key).contains(rules.get(key).text()))) {
      return "{\"refuse\":\"these rules are new to me\"}";
    }
    random.setSeed(message.get("seed").number()); // so that any game can be replayed
    unshot.clear();
    hits.clear();
    misses.clear();
    sunk.clear();
    for (int row = 0; row < rules.get("rows").number(); row++) {
      for (int column = 0; column < rules.get("columns").number(); column++) {
        unshot.add(new Cell(row, column));
      }
    }
    Collections.shuffle(unshot, random);
    List<String> ships = message.get("ships") == null ? place(rules) : List.of();
    return "{\"name\":\"starter\",\"version\":\"1\",\"ships\":" + ships + "}";
  }

  private String fire(long shots) {
    Comparator<Cell> best = Comparator.comparingDouble(this::priority).reversed();
    List<Cell> chosen = unshot.stream().sorted(best).limit(shots).toList();
    unshot.removeAll(chosen);
    return "{\"at\":" + chosen.stream().map(Cell::json).toList() + "}";
  }

  private void hear(Json result) {
    Cell at = Cell.named(result.get("at").text());
    String outcome = result.get("outcome").text();
    (outcome.equals("miss") ? misses : hits).add(at);
    if (outcome.equals("sunk")) {
      sunk.put(at, result.get("ship") == null ? "" : result.get("ship").text());
    }
  }

  /** Plays until its input ends. System.out flushes each line. */
  public static void main(String[] arguments) {
    Bot bot = new Bot();
    for (Scanner input = new Scanner(System.in, "UTF-8").useDelimiter("\n"); input.hasNext(); ) {
      Json message = Json.parse(input.next());
      String type = message.get("type").text();
      if (type.equals("start")) {
        System.out.println(bot.start(message));
      } else if (type.equals("fire")) {
        System.out.println(bot.fire(message.get("shots").number()));
      } else if (type.equals("result")) {
        bot.hear(message);
      }
    }
  }

  /** A row and a column, from 0. */
  private record Cell(int row, int column) {
    static Cell named(String name) {
      return new Cell(Integer.parseInt(name.substring(1)) - 1, name.charAt(0) - 'A');
    }

    String json() {
      return "\"" + (char) ('A' + column) + (row + 1) + "\"";
    }

    boolean isWithin(int steps, Cell other) {
      int down = Math.abs(row - other.row);
      int across = Math.abs(column - other.column);
      return Math.max(down, across) <= 1 && down + across <= steps;
    }
  }

  /** Java has no reader of JSON. This one leaves the escapes in strings as they came. */
  private record Json(String text, List<Json> items, Map<String, Json> fields) {
    static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|[\\w.+-]+|[]\\[{}]");

    static Json parse(String line) {
      Deque<String> tokens = new ArrayDeque<>();
      TOKEN.matcher(line).results().forEach(token -> tokens.add(token.group()));
      return read(tokens);
    }

    static Json read(Deque<String> tokens) {
      String first = tokens.pop();
      String text = first.startsWith("\"") ? first.substring(1, first.length() - 1) : first;
      Json value = new Json(text, new ArrayList<>(), new HashMap<>());
      while (first.equals("[") && !tokens.peek().equals("]")) {
        value.items.add(read(tokens));
      }
      while (first.equals("{") && !tokens.peek().equals("}")) {
        value.fields.put(read(tokens).text, read(tokens));
      }
      if (first.equals("[") || first.equals("{")) {
        tokens.pop();
      }
      return value;
    }

    Json get(String key) {
      return fields.get(key);
    }

    long number() {
      return Long.parseLong(text);
    }
  }
}
