// Firefox and WebKit, through WebDriver, since Playwright drives only builds of its own. `.ci/browsers` runs this.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Builder, By, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { assignment, spies, write, zip } from "../site/classes.js";
import { FileServer } from "../site/file-server.js";
import { ROOT, Server } from "./server.js";

const TIMEOUT = 60_000;
const BROWSERS = {
  Firefox: { program: "geckodriver", capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } } },
  // Its driver opens only private windows, which keep no file.
  WebKit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" }, isPrivate: true },
};

/** One browser, which keeps its own seats. */
class Visitor {
  static async start({ program, capabilities }) {
    const visitor = new Visitor(), port = await findFreePort("127.0.0.1"), url = `http://127.0.0.1:${port}`;
    visitor.process = spawn(program, [`--port=${port}`], { stdio: "ignore" });
    await once(visitor.process, "spawn");
    await waitForServer(url, TIMEOUT);
    visitor.driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    return visitor;
  }

  async stop() {
    await this.driver?.quit();
    this.process.kill();
  }

  async open(url) {
    await this.driver.get(url);
    await this.run(() => {
      window.faults = [];
      for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (event) => window.faults.push(String(event.message ?? event.reason ?? event.violatedDirective)));
      }
    });
  }

  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  find(locator) {
    return this.driver.wait(until.elementLocated(locator), TIMEOUT, undefined, 20);
  }

  sees(text) {
    return this.driver.wait(() => this.run((text) => document.body.innerText.includes(text), text), TIMEOUT, `"${text}" is not there`, 20);
  }

  async click(locator) {
    const element = await this.find(locator);
    await this.run((element) => element.scrollIntoView({ block: "center" }), element);
    await element.click();
  }

  press(label) {
    return this.click(By.xpath(`//*[self::button or self::a or self::label][normalize-space() = "${label}"][not(@disabled or @hidden or ancestor-or-self::*[@data-settling])]`));
  }

  cells(selector) {
    return this.run((selector) => [...document.querySelectorAll(selector)].map((cell) => cell.dataset.cell), selector);
  }

  /** Gives files, by their names, to the page's drop zone. */
  give(files) {
    return this.run((files) => {
      const picker = document.querySelector(".drop-zone input"), transfer = new DataTransfer();
      for (const [name, text] of files) transfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
      picker.files = transfer.files;
      picker.dispatchEvent(new Event("change"));
    }, files.map((path) => [basename(path), readFileSync(path, "base64")]));
  }

  async screenshot(name) {
    if (process.env.SCREENSHOTS) writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), await this.driver.takeScreenshot(), "base64");
  }
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  describe(name, () => {
    const server = new Server(), visitors = [];
    const at = (path) => `http://127.0.0.1:${server.port}${path}`;

    before(async () => {
      await server.start();
      while (visitors.length < 2) visitors.push(await Visitor.start(browser));
    });
    afterEach(async () => {
      for (const visitor of visitors) assert.deepEqual(await visitor.run(() => window.faults ?? []), []);
    });
    after(async () => {
      await Promise.all(visitors.map((visitor) => visitor.stop()));
      await server.remove();
    });

    test("two friends play a whole game through an outage, review it and begin a rematch", async () => {
      const [host, guest] = visitors;
      await host.open(at("/"));
      await host.press("A friend");
      await host.click(By.css("#first [value=one]"));
      await host.press("Create the game");
      await guest.open(await (await host.find(By.css("[aria-label='Invitation link']"))).getAttribute("value"));
      await guest.press("Join the game");
      for (const visitor of visitors) await visitor.press("Ready");
      await host.sees("Your turn");
      await guest.sees("is aiming");

      const targets = await guest.cells(".near [data-ship]"), replies = await host.cells(".near [data-cell]:not([data-ship])");
      for (const [turn, target] of targets.entries()) {
        if (turn === 8) {
          await server.kill();
          await host.sees("Reconnecting");
        }
        await host.click(By.css(`.far .active [data-cell=${target}]`));
        if (turn === 8) {
          // Long enough for the page to try several times.
          await sleep(5000);
          await server.start();
        }
        if (turn < targets.length - 1) await guest.click(By.css(`.far .active [data-cell=${replies[turn]}]`));
        await host.find(By.css(`.log li:nth-child(${Math.min(2 * turn + 2, 33)})`));
        if (turn === 12) await host.screenshot(`${name}-battle`);
      }
      await host.sees("You won");
      await guest.sees("You lost");

      await guest.press("Review the game");
      await guest.sees("17 shots: par");
      await host.press("Rematch");
      await guest.sees("offers a rematch");
      await guest.screenshot(`${name}-review`);
      await guest.press("Accept the rematch");
      for (const visitor of visitors) await visitor.sees("Place your fleet");
    });

    test("the site with no server plays and reviews a game offline, and marks a program", async (t) => {
      const [visitor] = visitors, files = new FileServer();
      t.after(() => files.remove());
      await files.start();
      await visitor.open(files.url("/workbench"));
      await visitor.sees("Drop or choose your Python program");
      await visitor.driver.wait(() => visitor.run(() => Boolean(navigator.serviceWorker.controller)), TIMEOUT);
      await visitor.give([join(ROOT, "tests/fixtures/solutions/Assignment4.py")]);
      await visitor.sees("50 of 50 points");
      await visitor.click(By.css(".editor"));
      await visitor.driver.actions().sendKeys(" ").perform();
      await visitor.sees("Your files have changed");

      await files.kill();
      await visitor.open(files.url("/workbench"));
      await visitor.press("Run on my own files");
      await visitor.sees("All that it printed");
      await visitor.open(files.url("/"));
      await visitor.press("Hard");
      await visitor.click(By.css("#first [value=one]"));
      await visitor.click(By.css(".new-game .primary"));
      await visitor.press("Ready");
      for (const [turn, at] of ["A1", "B1", "C1"].entries()) {
        await visitor.click(By.css(`.far .active [data-cell=${at}]`));
        await visitor.find(By.css(`.log li:nth-child(${2 * turn + 2})`));
      }
      await visitor.open(await visitor.driver.getCurrentUrl());
      await visitor.press("Resign");
      await visitor.click(By.xpath("//dialog//button[. = 'Resign']"));
      await visitor.press("Review the game");
      await visitor.sees("3 shots, and");
      await visitor.screenshot(`${name}-site`);
    });

    test("a class is marked with its students kept apart, and what is typed outlasts the page", async (t) => {
      const [visitor] = visitors, files = new FileServer(), students = join(files.folder, "class");
      t.after(() => files.remove());
      await files.start();
      write(students, spies(files.url("/")));
      await visitor.open(files.url("/teacher"));
      await visitor.sees("Needed: the zip");
      const given = [zip(students), zip(assignment(files.folder, ["player1-wins"]))];
      await visitor.give(given);
      await visitor.press("Mark 4 students");
      await visitor.sees("The mean of the automatic parts is 37.5");
      await visitor.press("bo");
      await (await visitor.find(By.css("[name=naming]"))).sendKeys("7");
      await visitor.sees("57 so far");
      await visitor.screenshot(`${name}-student`);
      if (browser.isPrivate) await visitor.sees("This browser will not store the class");
      await visitor.open(files.url("/teacher"));
      if (browser.isPrivate) {
        await visitor.sees("Needed: the zip");
        await visitor.give(given);
      }
      await visitor.sees("57 so far");
      assert.deepEqual(files.strays, []);
    });

    test("the analysis board's address keeps up with a flurry of marks", async () => {
      const [visitor] = visitors;
      await visitor.open(at("/analysis"));
      await visitor.sees("layouts fit");
      await visitor.run(() => {
        for (const cell of [...Array(150).fill("A1"), "E5"]) document.querySelector(`[data-cell=${cell}]`).click();
      });
      await visitor.driver.wait(until.urlMatches(/#rules=classic&shots=E5:miss$/), TIMEOUT);
      assert.deepEqual(await visitor.cells("[data-mark]"), ["E5"]);
    });
  });
}
