import { useEffect, useState } from "preact/hooks";
import { get } from "../../net/api";
import type { Answer } from "../../net/types";
import type { Match } from "../types";
import { changeText, ratingText } from "./words";
import "./people.css";

export type MatchRatings = Answer<"getMatchRatings">["ratings"];

/** By player id. Empty until they have loaded, and where the match is not between people. */
export function useMatchRatings({ id, status, opponent }: Match): MatchRatings {
  const [ratings, setRatings] = useState<MatchRatings>({});
  useEffect(() => {
    if (opponent !== "human") return;
    const request = new AbortController();
    // The match goes on without them.
    get<Answer<"getMatchRatings">>(`matches/${id}/ratings`, request.signal).then(
      (answer) => setRatings(answer.ratings),
      () => undefined,
    );
    return () => request.abort();
  }, [status]);
  return ratings;
}

export function MatchRating({ rating }: { rating: MatchRatings[string] }) {
  const { change } = rating;
  return (
    <span class="match-rating digits">
      {ratingText(rating)}{" "}
      {change !== undefined && (
        <span class={change < 0 ? "fall" : "rise"}>{changeText(change)}</span>
      )}
    </span>
  );
}
