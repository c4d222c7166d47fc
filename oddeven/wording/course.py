"""What the course says. An example's cards are written into its sentences."""

from oddeven.wording import Phrase

BUILDING = Phrase("Building by twos")
START_ODD = Phrase(
    "You win by putting all 104 cards up on the piles. Each suit has an odd pile, which starts "
    "with its ace: press **A♥**."
)
NEXT_ODD = Phrase("Piles build by twos: A, 3, 5, 7. Play the heart that fits now.")
START_EVEN = Phrase("Each suit also has an even pile: 2, 4, 6, 8. Start the one for hearts.")
BUILT = Phrase(
    "The nine cards on the left are the **reserve**. Yellow means that a card fits a pile."
)
A_CARD_FITS = Phrase("Not now: this step is about a card that fits.")

WRAPPING = Phrase("Wrapping round")
UP_TO_KING = Phrase("The odd pile of clubs has reached the jack. Play what comes next.")
WRAP_ODD = Phrase("After the king, an odd pile wraps round to 2, and goes on by twos.")
WRAP_EVEN = Phrase("An even pile wraps too: after the queen comes the ace.")
WRAPPED = Phrase("Each pile ends with 13 cards. You needn't count: beside it is the card it wants.")

REFILLING = Phrase("The refill")
FIRST_FLIP = Phrase("Nothing fits. **Flip** turns a card from the stock onto the **waste**.")
PLAY_THE_WASTE = Phrase("The waste's top card can go up too. Play it.")
WATCH_THE_REFILL = Phrase(
    "When a reserve card goes up, the waste's top card takes its slot. Play 4♦, and watch 6♦."
)
PLAY_THE_REFILL = Phrase("6♦ is in the reserve now, and it fits. Play it.")
REFILLED = Phrase("The waste was empty, so this time the stock filled the slot.")

HOLDING = Phrase("Saving a free slot")
HOLD = Phrase(
    "3♠ fits, so its slot is as good as free. **Save it, and flip:** Q♦ isn't worth a slot."
)
WOULD_BLOCK = Phrase("That would take in {card}, which would block the slot for a long time.")
USE_SKIP = Phrase("9♥ is far off too. **Skip** flips for you until a card is worth a look.")
TRY_SKIP = Phrase("That would do, but try Skip.")
TRY_FLIP = Phrase("Skip may turn several cards. Here, turn just one with Flip.")
SPEND = Phrase(
    "One dot: 3♥ needs just 1 other card first, so it is worth the slot. Play 3♠ to take it in."
)
WOULD_BURY = Phrase("That would bury {card}, which is worth taking.")
FLIP_ON = Phrase("Now nothing fits, so turn a card.")
FREE_AGAIN = Phrase("Here is the card that 3♥ was waiting for.")
HELD = Phrase("3♥ fits, so you have a free slot again. That is the whole skill of the game.")

CHAINS = Phrase("Chains and twins")
LEAVE_THE_TWIN = Phrase(
    "4♦ needs just 1 other card, but its **twin**, the other 4♦, is in the reserve and would "
    "go up first. What now?"
)
TWIN_WOULD_WAIT = Phrase("That would take in a twin, and only one of the two can go up soon.")
TAKE_THE_CHAIN = Phrase(
    "3♠ fits and 5♠ follows it: that chain is 2 free slots. 7♠ needs only those two, so play "
    "3♠ to take it in."
)
TWIN_AGAIN = Phrase("You still have 2 free slots. But the twin is on top again.")
YOUR_CALL = Phrase("Your call: is 3♣ worth a slot?")
CHAINED = Phrase("Right: it needs only A♣ first. Green dots count the needed cards that you lack.")

SECOND_PASS = Phrase("The second pass")
REDEAL = Phrase(
    "The stock is empty, and 6♥ needs 2 other cards. **Redeal** turns the waste over, once a game."
)
WOULD_NEED_TOO_MANY = Phrase("In the first pass, take only a card that needs just 1 other first.")
SEE_AHEAD = Phrase("The cards come in the same order, so the table shows the next ones. Flip.")
WOULD_BE_BLIND = Phrase("Flip first, so that the card is on the waste when you decide.")
BE_BOLDER = Phrase(
    "There is no third pass, so be bolder: a card may need 1 other for each free slot, up to 3. "
    "You have 2, so take in 5♠."
)
FINISH = Phrase("When playing whatever fits would win, **Finish** appears and does the rest.")
TRY_FINISH = Phrase("That would do, but try Finish.")
